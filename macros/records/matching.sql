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
    union
    {#- CTV3 kept the codes of Read 2. Those that it added say nothing of their place. #}
    select code_key, event_key, {{ prefix }}code, 'read', {{ pvmart.code_stem(prefix ~ 'code', "'read'") }}
    from {{ ref('core_codes') }}
    where {{ prefix }}code_system = 'ctv3' and not {{ pvmart.fits(prefix ~ 'code', '(X|Y|U[a-z]).*') }}
    {{ 'union' if not loop.last }}
    {%- endfor %}
{%- endmacro %}

{# Each recorded OMOP code with each concept above it. #}
{% macro omop_ancestors() -%}
    select codes.code_key, codes.event_key, codes.code, ancestors.*
    from {{ ref('core_codes') }} as codes
    inner join {{ ref('stg_omop__ancestors') }} as ancestors on codes.concept_id = ancestors.concept_id
{%- endmacro %}

{#
    The ICD-10-CM stem that a whole code of WHO's ICD-10 means, where the two differ. A prefix would
    not do: WHO's I85.0 is varices with bleeding, and ICD-10-CM's I85.00 is varices without.
#}
{% macro who_stem_in_cm(stem) -%}
    case {{ stem }}
        {%- for who, cm in {
            'I850': 'I8501', 'I983': 'I8511', 'K290': 'K2901', 'D683': 'D6832',
            'T455': 'T45511', 'Y442': 'T45515', 'Y444': 'T45525', 'Y445': 'T45615'
        }.items() %}
        when '{{ who }}' then '{{ cm }}'
        {%- endfor %}
    end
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
        {%- if with_descendants %}
        union all
        select
            code_key, event_key, code, ancestor_system,
            {{ pvmart.code_stem('ancestor_code', 'ancestor_system') }}
        from (
            select *, {{ pvmart.standard_code_system('ancestor_vocabulary') }} as ancestor_system
            from ({{ pvmart.omop_ancestors() }}) as ancestors
        ) as ancestors
        {%- endif %}
    ),

    matchable as (
        select * from readings
        {%- if with_descendants %}
        union
        select code_key, event_key, code, code_system, ancestor
        from ({{ pvmart.with_ancestors('readings') }}) as ancestry
        union
        select code_key, event_key, code, code_system, {{ pvmart.who_stem_in_cm('stem') }}
        from readings
        where code_system = 'icd10'
        {%- endif %}
    )

    select distinct listed.*, matchable.code_key, matchable.event_key, matchable.code as recorded_code
    from {{ listed }} as listed
    inner join (select distinct code_system from readings) as systems
        on coalesce(
            listed.code_system = systems.code_system
            or (listed.code_system = 'ctv3' and systems.code_system = 'read'),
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
    inner join (
        select code_key, description as name from {{ ref('core_codes') }} where event is not null
        union all
        select code_key, {{ pvmart.clean_name('ancestor_name') }}
        from ({{ pvmart.omop_ancestors() }}) as ancestors
    ) as codes on members.name = codes.name
    where members.side = 'event' and members.code_system is null
{%- endmacro %}
