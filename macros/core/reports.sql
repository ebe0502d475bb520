{#
    The sources of reports. Each has two staging models, `stg_SOURCE__cases` and
    `stg_SOURCE__details`, in the shapes below. With `has_strays`, details may be of earlier
    versions or of no case, and those are left out.
#}
{% macro report_sources() -%}
    {{ return({
        'faers': {'has_strays': true}, 'vaers': {'has_strays': true}, 'flat': {'has_strays': false}
    }) }}
{%- endmacro %}

{# The columns of `stg_SOURCE__cases`: one row per case, in its latest version. #}
{% macro case_shape() -%}
    {{ return({
        'dataset': 'string', 'report_key': 'bigint', 'report_id': 'string', 'case_id': 'string',
        'n_versions': 'bigint', 'is_deleted': 'boolean',
        'received_date': 'date', 'received_date_precision': 'string',
        'event_date': 'date', 'event_date_precision': 'string',
        'age': 'double', 'sex': 'string', 'country': 'string',
        'reporter': 'string', 'report_type': 'string',
        'is_serious': 'boolean', 'is_fatal': 'boolean', 'is_life_threatening': 'boolean',
        'is_hospitalized': 'boolean', 'is_disabling': 'boolean',
        'weight_kg': 'double', 'sender': 'string', 'literature_reference': 'string'
    }) }}
{%- endmacro %}

{#
    The columns of `stg_SOURCE__details`. A row's `kind` says which of them it fills:

      drug        name, substances, role, route
      drug use    the same, with a course's start, challenges, indication_id, dose and lot
      indication  indication_id, name: one row for each that the uses have
      class       name, with the level of a group of drugs as `covariate` and the group as `value`
      event       name
      attribute   covariate, value
      narrative   value
#}
{% macro detail_shape() -%}
    {{ return({
        'kind': 'string', 'dataset': 'string', 'report_key': 'bigint',
        'name': 'string', 'substances': 'string', 'role': 'string',
        'start_date': 'date', 'is_start_exact': 'boolean',
        'dechallenge': 'string', 'rechallenge': 'string', 'indication_id': 'bigint',
        'route': 'string', 'dose': 'string', 'form': 'string',
        'maker': 'string', 'lot': 'string', 'dose_number': 'string',
        'covariate': 'string', 'value': 'string'
    }) }}
{%- endmacro %}

{# A select list in a shape. Each keyword gives a column's SQL, and the other columns are NULL. #}
{% macro in_shape(shape) -%}
    {%- for name in kwargs if name not in shape -%}
        {%- do exceptions.raise_compiler_error(name ~ ' is not a column of this shape.') -%}
    {%- endfor -%}
    {%- for name, type in shape.items() -%}
        cast({{ kwargs.get(name, 'null') }} as {{ type }}) as {{ name }}{{ ', ' if not loop.last }}
    {%- endfor -%}
{%- endmacro %}

{% macro detail(kind) -%}
    {{ pvmart.in_shape(pvmart.detail_shape(), kind=pvmart.quote_text(kind), **kwargs) }}
{%- endmacro %}

{% macro source_cases() -%}
    {%- for name in pvmart.report_sources() %}
    select {{ pvmart.case_shape() | join(', ') }} from {{ ref('stg_' ~ name ~ '__cases') }}
    {{ 'union all' if not loop.last }}
    {%- endfor %}
{%- endmacro %}

{#
    The details of kind `indication`, from a column of text. Uses carry only the id, so that the
    joins that find it stay small, and each text is cleaned once.
#}
{% macro indication_details(dataset, text, rows) -%}
    select {{ pvmart.detail('indication', indication_id=pvmart.hash_key(['dataset', 'typed']), name='typed') }}
    from (select distinct {{ dataset }} as dataset, {{ text }} as typed from {{ rows }}) as indications
{%- endmacro %}

{# Every source's details of one kind. A drug or event has the key of its spelling. #}
{% macro source_details(kind, with_strays=false) -%}
    {%- for name, source in pvmart.report_sources().items() %}
    select
        {{ pvmart.detail_shape() | join(', ') }},
        {{ pvmart.spelling_key('dataset', 'name', 'substances') }} as spelling_key
    from {{ ref('stg_' ~ name ~ '__details') }}
    where kind = '{{ kind }}'
    {%- if source.has_strays and not with_strays %}
        and report_key in (
            select cases.report_key from {{ ref('stg_' ~ name ~ '__cases') }} as cases
        )
    {%- endif %}
    {{ 'union all' if not loop.last }}
    {%- endfor %}
{%- endmacro %}

{# The rows of `core_cases` that count. #}
{% macro counted_reports() -%}
    (select * from {{ ref('core_cases') }} where exclusion is null)
{%- endmacro %}

{# FDA can publish a `primaryid` again in a later quarter, so its rows are keyed by both. #}
{% macro faers_report_key(rows) -%}
    {{ rows }}.primaryid * 1000 + {{ rows }}.quarter_number
{%- endmacro %}
