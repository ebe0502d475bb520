{# The one matcher of codes, for groups, ROC's controls and the cohort of notes. #}

{# Each code's stem. An OMOP record is coded twice: by its concept, and as the site recorded it. #}
{% macro codings() -%}
    {%- for prefix in ['', 'source_'] %}
    select
        code_key,
        event_key,
        {{ prefix }}code as code,
        {{ prefix }}code_system as code_system,
        {{ pvmart.code_stem(prefix ~ 'code', prefix ~ 'code_system') }} as stem
    from {{ ref('core_codes') }}
    where {{ prefix }}code is not null
    {{ 'union' if not loop.last }}
    {%- endfor %}
{%- endmacro %}

{# Each Read or ICD row of `codings` again for each start of its stem, as `ancestor` of length `n`. #}
{% macro with_ancestors(codings) -%}
    select codings.*, lengths.n, left(codings.stem, lengths.n) as ancestor
    from {{ codings }} as codings
    inner join ({{ pvmart.whole_numbers(1, 7) }}) as lengths on length(codings.stem) >= lengths.n
    where codings.code_system = 'read' or {{ pvmart.is_icd('codings.code_system') }}
{%- endmacro %}

{#
    Each row of `listed` (code, code_system) with each recorded code that it matches, as code_key,
    event_key and recorded_code. A listed code with no system is tried in each whose shape it has.
#}
{% macro match_codes(listed, with_descendants=true) -%}
    {%- set shapes = {
        'icd9': '[0-9]{3}([.]?[0-9]{1,2})?', 'icd10': '[A-Z][0-9]{2}([.]?[0-9A-Z]{1,4})?'
    } -%}
    with
    stated_codings as ({{ pvmart.codings() }}),

    -- A recorded code of no stated system is ICD as well if it has the shape of one.
    readings as (
        select * from stated_codings
        {%- for system, shape in shapes.items() %}
        union all
        select code_key, event_key, code, '{{ system }}', {{ pvmart.code_stem('code', "'icd'") }}
        from stated_codings
        where code_system = 'icd' or (code_system is null and {{ pvmart.fits('code', shape) }})
        {%- endfor %}
    ),

    matchable as (
        select * from readings
        {%- if with_descendants %}
        union
        select code_key, event_key, code, code_system, ancestor
        from ({{ pvmart.with_ancestors('readings') }}) as ancestry
        {%- endif %}
    )

    select distinct listed.*, matchable.code_key, matchable.event_key, matchable.code as recorded_code
    from {{ listed }} as listed
    inner join (select distinct code_system from readings) as systems
        on coalesce(
            listed.code_system = systems.code_system,
            listed.code_system is null
            and {{ pvmart.could_be_code('listed.code', 'systems.code_system') }}
        )
    inner join matchable
        on {{ pvmart.code_stem('listed.code', 'systems.code_system') }} = matchable.stem
        and systems.code_system is not distinct from matchable.code_system
{%- endmacro %}

{# Each row of `members`, from `core_group_members`, with each code_key that it takes in. #}
{% macro recorded_members(members) -%}
    with coded_members as (
        select * from {{ members }} where side = 'event' and level = 'group'
    )

    select level, group_name, code, code_system, code_key
    from ({{ pvmart.match_codes('coded_members') }}) as matches
    where event_key is not null
    union
    select members.level, members.group_name, members.code, members.code_system, codes.code_key
    from {{ members }} as members
    inner join {{ ref('core_codes') }} as codes on members.name = codes.description
    where members.side = 'event' and members.code_system is null and codes.event is not null
{%- endmacro %}
