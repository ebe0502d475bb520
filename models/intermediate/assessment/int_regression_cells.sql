{#- A pair's regression is adjusted for this many of the drugs on its reports. -#}
{%- set n_others = 10 -%}
{%- set covariates = ['age_group', 'sex', 'year'] -%}
{#-
    What a report has of a pair's drug, event and other drugs is 12 bits, from the lowest. A word
    holds the bits of 5 pairs and a batch has 8 words, so one pass over the reports serves 40 pairs.
-#}
{%- set n_bits, pairs_a_word, words = n_others + 2, 5, range(8) -%}

with

regressed as ({{ regressed_pairs() }}),

numbered as (
    select
        *,
        row_number() over (partition by dataset order by drug, event) - 1 as number
    from regressed
),

pairs as (
    select
        *,
        cast(floor(number / {{ pairs_a_word * words | length }}) as int) as batch,
        cast(floor(number / {{ pairs_a_word }}) as int) % {{ words | length }} as word,
        cast(number % {{ pairs_a_word }} * {{ n_bits }} as int) as first_bit
    from numbered
),

{{ case_ctes('pairs') }},

cases as ({{ cases_among('pair_cases', counted_reports()) }}),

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

marks as (
    {% for side in ['drug', 'event'] %}
        select
            pairs.*,
            '{{ side }}' as side,
            pairs.{{ side }}_key as item_key,
            {{ loop.index0 }} as bit_number
        from pairs
        union all
    {% endfor %}
    select
        pairs.*,
        'other' as side,
        others.other_key as item_key,
        cast(others.place as int) + 1 as bit_number
    from pairs
    inner join others on {{ same_columns('pairs', 'others', ['drug_key', 'event_key']) }}
),

masks as (
    select
        {% for word in words %}
            bit_or(if(word = {{ word }}, cast(1 as bigint) << (first_bit + bit_number), 0))
                as word_{{ word }},
        {% endfor %}
        side,
        item_key,
        batch
    from marks
    group by side, item_key, batch
),

{#- DuckDB cannot spill a large grouping of a union, so each side is grouped alone. #}
{% set items = {
    'drug': ('drug_cases', 'drug_key', 'true'),
    'event': ('event_cases', 'event_key', 'true'),
    'other': (ref('core_case_drugs'), 'drug_key', was_taken('items'))
} %}
{% for side, (rows, key, condition) in items.items() %}
    {{ side }}_words as (
        select
            {% for word in words %}
                bit_or(masks.word_{{ word }}) as word_{{ word }},
            {% endfor %}
            items.report_key,
            masks.batch
        from {{ rows }} as items
        inner join masks on items.{{ key }} = masks.item_key
        where masks.side = '{{ side }}' and {{ condition }}
        group by items.report_key, masks.batch
    ),
{% endfor %}

batches as (
    select distinct
        dataset,
        batch
    from pairs
),

marked as (
    select
        {% for word in words %}
            {% for side in items %}
                coalesce({{ side }}_words.word_{{ word }}, 0) {{ '+' if not loop.last }}
            {% endfor %} as word_{{ word }},
        {% endfor %}
        {{ hash_key(['reports.dataset', 'batches.batch']) }} as batch_key,
        {{ hash_key(covariates) }} as kind_key
    from {{ counted_reports() }} as reports
    inner join batches on reports.dataset = batches.dataset
    {% for side in items %}
        left join {{ side }}_words
            on reports.report_key = {{ side }}_words.report_key
            and batches.batch = {{ side }}_words.batch
    {% endfor %}
),

cells as (
    select
        pairs.drug_key,
        pairs.event_key,
        marked.kind_key,
        cast((
            case pairs.word
                {% for word in words %}
                    when {{ word }} then marked.word_{{ word }}
                {% endfor %}
            end >> pairs.first_bit
        ) & {{ 2 ** n_bits - 1 }} as int) as bits,
        count(*) as n_reports
    from marked
    inner join pairs on marked.batch_key = {{ hash_key(['pairs.dataset', 'pairs.batch']) }}
    group by all
),

kinds as (
    select distinct
        {% for name in covariates %}
            coalesce(cast({{ name }} as string), 'unknown') as {{ name }},
        {% endfor %}
        {{ hash_key(covariates) }} as kind_key
    from {{ counted_reports() }} as reports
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
    kinds.{{ covariates | join(', kinds.') }},
    cells.bits,
    cells.n_reports
from cells
inner join kinds on cells.kind_key = kinds.kind_key
left join names on cells.drug_key = names.drug_key and cells.event_key = names.event_key
