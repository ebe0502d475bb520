{#
    Finds the pairs of cases that `core_case_matches` scores. These are subqueries, since as CTEs
    they would be held in memory at several times the size of the cases.
#}

{# The `cases` that are not `copies`, less those too short to be told from another patient's. #}
{% macro long_cases() -%}
    (
        select * from cases
        where n_drugs + n_events >= 5 and report_key not in (select copies.report_key from copies)
    )
{%- endmacro %}

{# One row per long case and block of 2 to 20 cases that agree on some columns. #}
{% macro small_blocks() -%}
    {%- set patient = ['sure_date', 'whole_age', 'sex'] %}
    {#- A copy that lacks one term still shares one of the first four. The rest find looser copies. #}
    {%- set blocks = [
        ['drug_set', 'first_event'], ['drug_set', 'last_event'],
        ['event_set', 'first_drug'], ['event_set', 'last_drug'],
        ['first_drug', 'last_drug', 'first_event', 'last_event'],
        patient + ['first_drug'], patient + ['last_drug'], patient + ['first_event'],
    ] %}
    {%- set keys = [] %}
    {%- for columns in blocks %}
        {%- set key = pvmart.hash_key([loop.index | string] + columns) %}
        {%- do keys.append(
            'case when %s is not null then %s end' | format(columns | join(' is not null and '), key)
        ) %}
    {%- endfor %}
    {%- set members -%}
        select *, {{ pvmart.each_of(keys) }} as block_key from {{ pvmart.long_cases() }} as long_cases
    {%- endset %}
    select * from ({{ members }}) as members
    where block_key in (
        select shared.block_key from ({{ members }}) as shared
        where shared.block_key is not null
        group by shared.block_key
        having count(*) between 2 and 20
    )
{%- endmacro %}

{# A select list that compares the case `one` with the case `other`, on `details` and on terms. #}
{% macro compared_cases(details) -%}
    one.dataset,
    one.report_key,
    other.report_key as other_key,
    {%- for column in details %}
    one.{{ column }},
    one.{{ column }} = other.{{ column }} as same_{{ column }},
    {%- endfor %}
    {%- for side in ['drug', 'event'] %}
    one.{{ side }}_set,
    other.{{ side }}_set as other_{{ side }}_set,
    one.n_{{ side }}s + other.n_{{ side }}s as n_{{ side }}s,
    {%- endfor %}
    abs(one.whole_age - other.whole_age) = 1 and one.age >= 18 as is_age_close
{%- endmacro %}

{# One row per case and drug or event. #}
{% macro case_terms() -%}
    (
        select report_key, true as is_drug, drug_key as term_key from {{ ref('core_case_drugs') }}
        union all
        select report_key, false as is_drug, event_key as term_key from {{ ref('core_case_events') }}
    )
{%- endmacro %}

{# Whether a case of a row of `pairs`, known by its columns' prefix, has the set of terms. #}
{% macro has_set(sets, prefix, columns) -%}
    {%- for column in columns -%}
        pairs.{{ prefix }}{{ column }} = {{ sets }}.{{ column }}{{ ' and ' if not loop.last }}
    {%- endfor -%}
{%- endmacro %}

{# Whether the var `drop_near_duplicates` names this dataset. #}
{% macro drops_near_duplicates(dataset) -%}
    {%- set names = var('drop_near_duplicates') -%}
    {%- if names is string or names is not iterable -%}
        {%- do exceptions.raise_compiler_error(
            'The var drop_near_duplicates must be a list of datasets, such as [faers] or [].'
        ) -%}
    {%- endif -%}
    lower({{ dataset }}) in (''{% for name in names %}, {{ pvmart.quote_text(name | lower) }}{% endfor %})
{%- endmacro %}
