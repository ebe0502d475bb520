{{ config(materialized='view') }}

-- An OMOP record is coded twice: by its standard concept, and as the site recorded it.
{% for prefix in ['', 'source_'] %}
    select
        code_key,
        event_key,
        {{ prefix }}code_system as code_system,  -- noqa: AL09
        {{ code_stem(prefix ~ 'code', prefix ~ 'code_system') }} as stem
    from {{ ref('int_ehr_codes') }}
    where event is not null and {{ prefix }}code is not null
    {{ 'union' if not loop.last }}
{% endfor %}
