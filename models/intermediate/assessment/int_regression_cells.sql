{#- A pair's regression is adjusted for this many of the drugs on its reports. -#}
{%- set n_others = 10 -%}
{%- set covariates = ['age_group', 'sex', 'year'] -%}

with

pairs as ({{ regressed_pairs() }}),

reports as {{ counted_reports() }},

marked as (
    {{ involved_reports('pairs', {
        'has_drug': ('drug', cases_with('pairs', 'drug', 'items.is_counted')),
        'has_event': ('event', cases_with('pairs', 'event'))
    }) }}
),

cases as (
    select * from marked
    where has_drug and has_event and report_key in (select reports.report_key from reports)
),

counts as ({{ count_other_drugs('cases', ['drug_key', 'event_key']) }}),

ranked as (
    select
        *,
        row_number() over (
            partition by drug_key, event_key order by n_reports desc, other_drug asc
        ) as place
    from ({{ named_other_drugs('pairs', 'counts') }}) as named
    where n_reports >= {{ var('min_reports') | int }}
),

others as (
    select * from ranked
    where place <= {{ n_others }}
),

-- Each report's drug, event and other drugs are the bits of one number, from the lowest.
other_marks as (
    select
        others.drug_key,
        others.event_key,
        taken.report_key,
        bit_or(cast(power(2, others.place + 1) as int)) as bits
    from {{ ref('core_case_drugs') }} as taken
    inner join others on taken.drug_key = others.other_key
    where {{ was_taken('taken') }}
    group by others.drug_key, others.event_key, taken.report_key
),

-- DuckDB cannot spill a large grouping of a union, so the two kinds of mark are joined.
patterns as (
    select
        {% for key in ['drug_key', 'event_key', 'report_key'] %}
            coalesce(other_marks.{{ key }}, marked.{{ key }}) as {{ key }},
        {% endfor %}
        coalesce(other_marks.bits, 0)
        + if(marked.has_drug, 1, 0) + if(marked.has_event, 2, 0) as bits
    from other_marks
    full join marked
        on {{ same_columns('other_marks', 'marked', ['drug_key', 'event_key', 'report_key']) }}
),

strata as ({{ report_totals(whole_population(), ['dataset'] + covariates) }}),

-- The reports with no mark are each stratum's total less the marked, so they need no visit.
parts as (
    select
        patterns.drug_key,
        patterns.event_key,
        {% for name in covariates %}
            reports.{{ name }},
        {% endfor %}
        patterns.bits,
        count(*) as n_reports
    from patterns
    inner join reports on patterns.report_key = reports.report_key
    group by all
),

cells as (
    select * from parts
    union all
    select
        drug_key,
        event_key,
        {{ covariates | join(', ') }},
        0 as bits,
        -n_reports as n_reports
    from parts
    union all
    select
        pairs.drug_key,
        pairs.event_key,
        {% for name in covariates %}
            strata.{{ name }},
        {% endfor %}
        0 as bits,
        strata.n_reports
    from pairs
    inner join strata on pairs.dataset = strata.dataset
),

names as (
    select
        drug_key,
        event_key,
        {{ join_in_order('other_drug', 'place', '\t') }} as other_drugs
    from others
    group by drug_key, event_key
)

select
    cells.drug_key,
    cells.event_key,
    names.other_drugs,
    {% for name in covariates %}
        coalesce(cast(cells.{{ name }} as string), 'unknown') as {{ name }},
    {% endfor %}
    cast(cells.bits as int) as bits,
    cast(sum(cells.n_reports) as bigint) as n_reports
from cells
left join names on cells.drug_key = names.drug_key and cells.event_key = names.event_key
group by all
having sum(cells.n_reports) > 0
