{#- macros/review/ has each step's query. -#}
{%- set threshold = var('ic_threshold') | float -%}
{%- set pair = ['drug_key', 'event_key'] -%}

with

concepts as (select * from {{ ref('core_concepts') }}),

periods as ({{ review_periods() }}),

marks as ({{ marked_events() }}),

-- What did we decide? A pair with a decision stays in the review, watched or not.
decisions as ({{ current_decisions() }}),

asked_pairs as (
    select * from ({{ pairs_to_review('marks') }}) as watched
    union
    select
        drug_key,
        event_key
    from decisions
),

-- What is new? Both scores come from today's warehouse, so a change of names makes nothing new.
counts as ({{ counts_now_and_before('asked_pairs') }}),

scored_now as ({{ with_ic_limits('counts', 'ic', 'n_both', 'expected') }}),

scored as (
    {{ with_ic_limits('scored_now', 'previous_ic', 'previous_n_both', 'previous_expected') }}
),

-- Is it known?
drug_labels as ({{ labels_of('asked_pairs') }}),

labelled as ({{ labelled_pairs('drug_labels') }}),

indications as ({{ indications_of('asked_pairs') }}),

facts as (
    select
        scored.*,
        drugs.label as drug,
        events.label as event,
        periods.review_since,
        periods.data_through,
        net.ic_net_lower,
        rivals.label as explained_by,
        decisions.status,
        decisions.decided_on,
        decisions.reviewer,
        decisions.comment,
        decisions.n_both_at_decision,
        decisions.n_since_decision,
        decisions.n_fatal_since_decision,
        scored.ic_lower > {{ threshold }} as is_signal,
        coalesce(scored.previous_ic_lower > {{ threshold }}, false) as was_signal,
        coalesce({{ is_net_signal('net.ic_net_lower') }} or net.rival_key is null, true)
            as is_own_signal,
        case
            when scored.drug_key in (select drug_labels.drug_key from drug_labels)
                then labelled.drug_key is not null
        end as is_labelled,
        coalesce(marks.is_designated, false) as is_designated,
        case
            when (select count(*) from {{ important_events() }} as important) > 0
                then coalesce(marks.is_important, false)
        end as is_important,
        marks.is_no_reaction is not true as is_reaction,
        indications.drug_key is not null as is_indication,
        coalesce(decisions.status in ('refuted', 'known'), false) as is_closed
    from scored
    inner join concepts as drugs on scored.drug_key = drugs.concept_key
    inner join concepts as events on scored.event_key = events.concept_key
    left join periods on scored.dataset = periods.dataset
    left join marks on scored.event_key = marks.event_key
    left join decisions on {{ same_columns('scored', 'decisions', pair) }}
    left join labelled on {{ same_columns('scored', 'labelled', pair) }}
    left join indications on {{ same_columns('scored', 'indications', pair) }}
    left join {{ ref('int_net_scores') }} as net on {{ same_columns('scored', 'net', pair) }}
    left join concepts as rivals on net.rival_key = rivals.concept_key
),

judged as (
    select
        *,
        is_signal and not was_signal as is_new_signal,
        -- More reports narrow the interval, so nearly every lower limit rises a little.
        is_signal and was_signal and n_new > 0
        and ic_lower - previous_ic_lower >= log2(1.25e0) as is_stronger,
        is_labelled is not true and is_reaction and not is_indication as is_unexpected,
        is_closed and (
            n_fatal_since_decision > 0 or n_since_decision >= greatest(
                {{ whole_number_var('review_return_cases', 1) }},
                {{ number_var('review_return_share', 0, 100) }} * n_both_at_decision
            )
        ) as has_returned
    from facts
),

-- What comes first?
tiers as (
    select
        *,
        {{ review_tier() }} as tier,
        {{ review_reason() }} as reason
    from judged
)

select
    dataset,
    drug,
    event,
    row_number() over (
        partition by dataset order by tier asc, round(ic_lower, 9) desc, drug asc, event asc
    ) as priority,
    tier,
    reason,
    n_both,
    n_fatal,
    n_new,
    n_new_fatal,
    ic_lower,
    previous_n_both,
    previous_ic_lower,
    is_signal,
    is_new_signal,
    is_stronger,
    ic_net_lower,
    explained_by,
    is_labelled,
    is_designated,
    is_important,
    is_indication,
    is_reaction,
    status,
    decided_on,
    reviewer,
    comment,
    n_since_decision,
    n_fatal_since_decision,
    has_returned,
    review_since,
    data_through
from tiers
