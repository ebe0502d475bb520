{# What is already known of a pair: its event's standing, the drug's label and its indications. #}

{# One row per `event_name` of `rows` and concept that it stands for: its own, and a group's members. #}
{% macro events_meant(rows) -%}
    select distinct
        meanings.typed as event_name,
        meanings.dataset,
        case when ways.n = 0 then meanings.concept_key else members.member_key end as event_key
    from (
        {{ pvmart.meanings_of("(select distinct 'event' as side, event_name as typed from " ~ rows ~ ")") }}
    ) as meanings
    inner join {{ ref('core_concept_members') }} as members on meanings.concept_key = members.concept_key
    cross join ({{ pvmart.whole_numbers(0, 1) }}) as ways
{%- endmacro %}

{% macro important_events() -%}
    (select event as event_name from {{ ref('stg_review__labels') }} where kind = 'important')
{%- endmacro %}

{# One row per event that is designated, important or no reaction. #}
{% macro marked_events() -%}
    with lists as (
        select 'designated' as mark, 'designated medical events' as event_name
        union all
        select 'important', event_name from {{ pvmart.important_events() }} as important
        union all
        select 'no reaction', term from {{ ref('non_reactions') }}
    )

    select
        meant.event_key,
        bool_or(lists.mark = 'designated') as is_designated,
        bool_or(lists.mark = 'important') as is_important,
        bool_or(lists.mark = 'no reaction') as is_no_reaction
    from lists
    inner join ({{ pvmart.events_meant('lists') }}) as meant on lists.event_name = meant.event_name
    group by meant.event_key
{%- endmacro %}

{#
    One row per drug of `asked` and label that applies to it. A product or route takes its own label
    or a generic one, and never another brand's.
#}
{% macro labels_of(asked) -%}
    with
    label_names as (select distinct 'drug' as side, label_name as typed from {{ ref('label_events') }}),

    named as (
        select dataset, typed as label_name, concept_key as drug_key
        from ({{ pvmart.meanings_of('label_names') }}) as meanings
        where dataset != {{ pvmart.records_dataset() }}
    ),

    compositions as (
        select
            concept_key,
            level,
            split_part(name, ' [', 1) as name,
            name like '% [product]%' as is_brand,
            bit_xor(member_key) as ingredient_set
        from {{ ref('core_concept_members') }}
        where level = 'product' or concept_key in (select named.drug_key from named)
        group by all
    ),

    applied as (
        select dataset, label_name, drug_key from named
        union
        select named.dataset, named.label_name, narrowed.concept_key
        from named
        inner join compositions as whole on named.drug_key = whole.concept_key
        inner join compositions as narrowed on whole.ingredient_set = narrowed.ingredient_set
        left join compositions as brands
            on named.label_name = brands.name and brands.is_brand and named.label_name != whole.name
        where narrowed.level = 'product' and whole.level != 'product'
            and (named.label_name = narrowed.name or brands.name is null)
    )

    select * from applied where drug_key in (select asked.drug_key from {{ asked }} as asked)
{%- endmacro %}

{#
    One row per drug of `labels`, which has the rows of `labels_of`, and event on its label. A group
    is on the label if all of its members are.
#}
{% macro labelled_pairs(labels) -%}
    with listed as (
        select labels.dataset, labels.drug_key, events.event as event_name
        from {{ labels }} as labels
        inner join {{ ref('label_events') }} as events on labels.label_name = events.label_name
    ),

    on_label as (
        select distinct listed.drug_key, meant.event_key
        from listed
        inner join ({{ pvmart.events_meant('listed') }}) as meant
            on listed.dataset = meant.dataset and listed.event_name = meant.event_name
    ),

    members as (
        select concept_key, member_key, count(*) over (partition by concept_key) as n_members
        from {{ ref('core_concept_members') }}
        where side = 'event' and concept_key != member_key
    )

    select drug_key, event_key from on_label
    union
    select on_label.drug_key, members.concept_key
    from on_label
    inner join members on on_label.event_key = members.member_key
    group by on_label.drug_key, members.concept_key, members.n_members
    having count(*) = members.n_members
{%- endmacro %}

{#
    One row per drug of `asked` and indication: an event that reporters give as one at least three
    times, and in a tenth of all that they give.
#}
{% macro indications_of(asked) -%}
    with stated as (
        select distinct ingredients.concept_key as drug_key, uses.report_key, uses.indication_key as event_key
        from {{ ref('core_case_drug_uses') }} as uses
        inner join ({{ pvmart.members_of(asked, 'drug') }}) as ingredients on uses.drug_key = ingredients.member_key
        where uses.indication_key is not null
            and uses.report_key in (select counted.report_key from {{ pvmart.counted_reports() }} as counted)
    )

    select drug_key, event_key
    from (
        select drug_key, event_key, count(*) as n_uses, sum(count(*)) over (partition by drug_key) as n_all_uses
        from stated
        group by drug_key, event_key
    ) as shares
    where n_uses >= 3 and 10 * n_uses >= n_all_uses
{%- endmacro %}
