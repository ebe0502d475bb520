{# Whether a reporter is one of these kinds, as FAERS, E2B and flat files word them. #}
{% macro is_lawyer(reporter) -%}
    lower({{ reporter }}) in ('lawyer', 'attorney')
{%- endmacro %}

{% macro is_health_professional(reporter) -%}
    lower({{ reporter }}) in (
        'physician', 'doctor', 'pharmacist', 'nurse', 'dentist', 'health professional',
        'other health professional', 'healthcare professional', 'health care professional',
        'hcp'
    )
{%- endmacro %}

{#
    Each pair's ROR under the usual restrictions, with a row for each that its dataset can answer.
    Only reports with the drug or the event are visited for each pair; the rest are in the totals.
#}
{% macro sensitivity_of(pairs, population) -%}
    {%- set flags = ['reporter', 'is_us', 'is_serious', 'has_primary'] -%}
    {%- set analyses = [
        ('all reports', 'true'),
        ('health professionals only', pvmart.is_health_professional('reporter')),
        ('no lawyers', '(%s) is not true' | format(pvmart.is_lawyer('reporter'))),
        ('primary suspect only', 'has_primary'),
        ('united states', 'is_us'),
        ('other countries', 'not is_us'),
        ('serious only', 'is_serious'),
        ('without the event as indication', 'true'),
        ('without the masking drug', 'true'),
    ] -%}
    {%- set by_primary, by_indication, by_mask = 4, 8, 9 -%}
    {%- set is_kept -%}
        case steps.n {%- for _, test in analyses %} when {{ loop.index }} then {{ test }}{% endfor %} end
    {%- endset -%}
    {%- set steps = '(' ~ pvmart.whole_numbers(1, analyses | length) ~ ') as steps' -%}
    {%- set indicated -%}
        select events.concept_key as event_key, uses.report_key
        from {{ ref('core_case_drug_uses') }} as uses
        inner join ({{ pvmart.members_of(pairs, 'event') }}) as events on uses.indication_key = events.member_key
    {%- endset -%}
    {%- set suspects -%}
        select items.report_key, items.drug_key from {{ ref('core_case_drugs') }} as items
        where {{ population.has_role }}
    {%- endset -%}
    with

    involved as (
        select marked.*, described.{{ flags | join(', described.') }}
        from ({{ pvmart.described_reports(population.reports) }}) as described
        inner join ({{ pvmart.involved_reports(pairs, {
            'has_drug': ('drug', pvmart.cases_with(pairs, 'drug', population.is_exposed)),
            'has_primary_drug': (
                'drug', pvmart.cases_with(pairs, 'drug', population.is_exposed ~ ' and items.role_rank = 1')
            ),
            'has_event': ('event', pvmart.cases_with(pairs, 'event')),
            'is_indicated': ('event', indicated)
        }) }}) as marked on described.report_key = marked.report_key
    ),

    totals as (
        select
            kinds.dataset,
            steps.n as step,
            sum(kinds.n_reports) as n_total,
            count(kinds.reporter) > 0 as has_reporters
        from ({{ pvmart.report_totals(population, ['dataset'] + flags) }}) as kinds
        cross join {{ steps }}
        where {{ is_kept }}
        group by kinds.dataset, steps.n
    ),

    backgrounds as (
        select drug_key, event_key, report_key, count(*) over (partition by drug_key, event_key) as n_background
        from involved
        where has_event and not has_drug
    ),

    -- The masking drug is the one whose removal most lowers the event's rate among other drugs.
    masks as (
        select rivals.drug_key, rivals.event_key, rivals.other_key, names.name, sizes.n_suspected
        from (
            select
                backgrounds.drug_key, backgrounds.event_key, suspects.drug_key as other_key,
                count(*) as n_cases, min(backgrounds.n_background) as n_background
            from ({{ suspects }}) as suspects
            inner join backgrounds on suspects.report_key = backgrounds.report_key
            group by backgrounds.drug_key, backgrounds.event_key, suspects.drug_key
        ) as rivals
        inner join ({{ pvmart.drug_totals(population, population.has_role) }}) as sizes
            on rivals.other_key = sizes.drug_key
        inner join {{ ref('core_items') }} as names on rivals.other_key = names.concept_key
        inner join totals on names.dataset = totals.dataset and totals.step = 1
        left join ({{ pvmart.members_of(pairs, 'drug') }}) as own
            on rivals.drug_key = own.concept_key and rivals.other_key = own.member_key
        where own.member_key is null
            and rivals.n_cases / nullif(sizes.n_suspected, 0) > rivals.n_background / totals.n_total
        qualify row_number() over (
            partition by rivals.drug_key, rivals.event_key
            order by
                (rivals.n_background - rivals.n_cases) / nullif(totals.n_total - sizes.n_suspected, 0) nulls last,
                names.name
        ) = 1
    ),

    kinds as (
        select
            involved.drug_key, involved.event_key, has_drug, has_primary_drug, has_event, is_indicated,
            {{ flags | join(', ') }},
            masking.report_key is not null as is_masked,
            masks.name as mask,
            masks.n_suspected as n_masked,
            count(*) as n_reports
        from involved
        left join masks on {{ pvmart.same_columns('involved', 'masks', ['drug_key', 'event_key']) }}
        left join ({{ suspects }} and items.drug_key in (select masks.other_key from masks)) as masking
            on involved.report_key = masking.report_key and masks.other_key = masking.drug_key
        group by all
    ),

    tallies as (
        {%- set has_drug = 'case when steps.n = %s then has_primary_drug else has_drug end' | format(by_primary) %}
        {%- set is_removed = '(steps.n = %s and is_indicated)' | format(by_indication) %}
        select
            drug_key, event_key, steps.n as step, min(mask) as mask, min(n_masked) as n_masked,
            sum(case when is_indicated then n_reports else 0 end) as n_indicated
            {%- for name, test in [('both', has_drug ~ ' and has_event'), ('drug', has_drug), ('event', 'has_event')] -%},
            cast(sum(case when {{ test }} and not {{ is_removed }} then n_reports else 0 end) as bigint) as n_{{ name }}
            {%- endfor %}
        from kinds
        cross join {{ steps }}
        where {{ is_kept }}
            and not (steps.n = {{ by_mask }} and (is_masked or mask is null))
        group by drug_key, event_key, steps.n
    ),

    counts as (
        select
            asked.dataset,
            asked.drug,
            asked.event,
            tallies.step as analysis_number,
            case tallies.step
                {%- for name, _ in analyses %} when {{ loop.index }} then '{{ name }}'{% endfor %}
            end as analysis,
            case when tallies.step = {{ by_mask }} then tallies.mask end as detail,
            tallies.n_both,
            tallies.n_drug,
            tallies.n_event,
            cast(totals.n_total - case tallies.step
                when {{ by_indication }} then tallies.n_indicated
                when {{ by_mask }} then tallies.n_masked
                else 0
            end as bigint) as n_total
        from {{ pairs }} as asked
        inner join tallies on {{ pvmart.same_columns('asked', 'tallies', ['drug_key', 'event_key']) }}
        inner join totals on asked.dataset = totals.dataset and tallies.step = totals.step
        left join (select distinct dataset from {{ ref('int_report_totals') }} where has_indications) as with_indications
            on asked.dataset = with_indications.dataset
        where case tallies.step
            when 3 then totals.has_reporters
            when {{ by_indication }} then with_indications.dataset is not null
            else true
        end
    ),

    with_drug as (select * from counts where n_drug > 0)

    select
        dataset, drug, event, analysis_number, analysis, detail, {{ pvmart.count_columns() | join(', ') }}
        {%- for end in ['', '_lower', '_upper'] -%},
        case when {{ pvmart.has_ratio() }} then ror{{ end }} end as ror{{ end }}
        {%- endfor %},
        {{ pvmart.has_ratio() }} and {{ pvmart.is_ratio_signal('ror') }} as is_ror_signal
    from ({{ pvmart.with_ratios('with_drug') }}) as ratios
    order by dataset, drug, event, analysis_number
{%- endmacro %}
