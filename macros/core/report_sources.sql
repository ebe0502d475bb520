{# Rules that the staging models of reports share. #}

{# Your own reports that have versions, each with its latest. Versions sort as text. #}
{% macro latest_flat_versions() -%}
    (
        select dataset, report_id, max(coalesce(version_order, version)) as latest_version
        from {{ source('reports', 'flat_reports') }}
        where coalesce(version_order, version) is not null
        group by dataset, report_id
    )
{%- endmacro %}

{# The rows of a table of your own reports, less those of earlier versions. #}
{% macro in_latest_version(table) -%}
    (
        select given.* from {{ source('reports', table) }} as given
        left join {{ pvmart.latest_flat_versions() }} as versions
            on given.dataset = versions.dataset and given.report_id = versions.report_id
        where versions.latest_version is null
            or versions.latest_version = coalesce(given.version_order, given.version)
    )
{%- endmacro %}

{# Quarters are numbered from 2000Q1, and the first of FAERS proper is 2012Q4. #}
{% macro is_legacy_quarter(rows) -%}
    {{ rows }}.quarter_number < 51
{%- endmacro %}

{#
    The quarters in which FDA filled out partial dates with 01: all legacy ones, and any other
    with far more than a thirtieth of its event dates on the 1st.
#}
{% macro padded_quarters() -%}
    (
        select dated.quarter_number from {{ source('faers', 'demo') }} as dated
        group by dated.quarter_number
        having {{ pvmart.is_legacy_quarter('dated') }}
            or count(*) filter (where dated.event_dt_precision = 'day' and day(dated.event_dt) = 1)
            > 20 + 0.2 * count(*) filter (where dated.event_dt_precision = 'day')
    )
{%- endmacro %}

{# The precision of a FAERS date, given the row of `padded_quarters` as `padded`. #}
{% macro unpadded_precision(date) -%}
    case
        when padded.quarter_number is null or {{ date }} is null or day({{ date }}) > 1
            then {{ date }}_precision
        when month({{ date }}) = 1 then 'year'
        else 'month'
    end
{%- endmacro %}
