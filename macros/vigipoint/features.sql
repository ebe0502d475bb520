{# The covariate that holds the concepts of one side and level. #}
{% macro group_covariate(side, level) -%}
    case {{ level }}
        when 'reported' then {{ side }}
        when 'group' then {{ side }} || '_group'
        else replace({{ level }}, ' ', '_')
    end
{%- endmacro %}

{% macro group_covariates() -%}
    {{ return([
        'drug_group', 'atc1', 'atc2', 'atc3', 'atc4', 'epc',
        'event_group', 'hlt', 'hlgt', 'soc', 'smq', 'smq_broad'
    ]) }}
{%- endmacro %}


{# The covariates that are read straight from a row of `core_cases`, each with its value. #}
{% macro column_covariates(cases) -%}
    {%- set values = {'year': 'cast(%s.year as string)' | format(cases)} -%}
    {%- for name in ['country', 'report_type', 'reporter', 'age_group', 'sex'] -%}
        {%- do values.update({name: cases ~ '.' ~ name}) -%}
    {%- endfor -%}
    {%- for name in ['fatal', 'serious'] -%}
        {%- do values.update({name: "case %s.is_%s when true then 'yes' when false then 'no' end" | format(cases, name)}) -%}
    {%- endfor -%}
    {{ return(values) }}
{%- endmacro %}

{# One row per counted report, with its standard covariates and whether its dataset records each. #}
{% macro report_details() -%}
    {#- As a CTE, the details of every report would be held in memory. -#}
    {%- set details -%}
        select
            reports.report_key,
            reports.dataset,
            reports.report_id,
            {%- for name, value in pvmart.column_covariates('reports').items() %}
            {{ value }} as {{ name }},
            {%- endfor %}
            countries.continent,
            reports.age,
            cast(floor(reports.age) as int) as whole_age
        from {{ pvmart.counted_reports() }} as reports
        left join {{ ref('countries') }} as countries on reports.country = countries.country
    {%- endset -%}
    select details.*{% for name in pvmart.standard_covariates() %}, recorded.records_{{ name }}{% endfor %}
    from ({{ details }}) as details
    inner join (
        select dataset{% for name in pvmart.standard_covariates() %}, count({{ name }}) > 0 as records_{{ name }}{% endfor %}
        from ({{ details }}) as details
        group by dataset
    ) as recorded on details.dataset = recorded.dataset
{%- endmacro %}

{#
    For each column of `report_details` that gives a report one value, that value as SQL: its
    covariate, spelling and name, whether `core_cases` holds it, and when it applies.
#}
{% macro standard_values() -%}
    {%- set values = {} -%}
    {%- for name in pvmart.standard_covariates() -%}
        {%- set is_typed = name in ('reporter', 'report_type', 'country', 'sex') -%}
        {%- do values.update({name: {
            'covariate': "if(%s is null, 'missing', '%s')" | format(name, name),
            'spelling': "coalesce(%s, '%s')" | format(name, name),
            'name': "coalesce(%s, '%s')" | format(pvmart.clean_name(name) if is_typed else 'lower(%s)' | format(name), name),
            'is_column': name ~ ' is not null' if name in pvmart.column_covariates('reports') else 'false',
            'applies': 'records_' ~ name,
        }}) -%}
    {%- endfor -%}
    {%- set age = 'cast(whole_age as string)' -%}
    {%- do values.update({'whole_age': {
        'covariate': "'age'", 'spelling': age, 'name': age, 'is_column': 'false', 'applies': 'whole_age is not null',
    }}) -%}
    {{ return(values) }}
{%- endmacro %}

{# Covariates of one family say the same thing at different levels of detail. #}
{% macro covariate_family(covariate) -%}
    case {{ covariate }}
        when 'continent' then 'country'
        when 'age_group' then 'age'
        else replace({{ covariate }}, ' range', '')
    end
{%- endmacro %}


{#
    The features that must differ because of how reports were chosen, as (owner, feature_key).
    `criteria` has the features that were asked for: owner, criterion, feature_key. Features of one
    criterion are alternatives.
#}
{% macro defining_features(criteria) -%}
    with
    members as (
        select concept_key, member_key from {{ ref('core_concept_members') }} as members
        where members.level != 'combination'
    ),

    choices as (
        select chosen.*, count(*) over (partition by chosen.owner, chosen.criterion) as n_chosen
        from (
            select distinct criteria.owner, criteria.criterion, members.member_key
            from members
            inner join {{ criteria }} as criteria on members.concept_key = criteria.feature_key
        ) as chosen
    ),

    overlapping as (
        select choices.owner, members.concept_key, min(choices.n_chosen) as n_chosen, count(*) as n_shared
        from members
        inner join choices on members.member_key = choices.member_key
        group by choices.owner, choices.criterion, members.concept_key
    ),

    concept_sizes as (
        select members.concept_key, count(*) as n_members from members
        where members.concept_key in (select overlapping.concept_key from overlapping)
        group by members.concept_key
    )

    {#- What was chosen, the members of a chosen group, and groups that hold all that was chosen. #}
    select criteria.owner, criteria.feature_key from {{ criteria }} as criteria

    union

    select overlapping.owner, overlapping.concept_key
    from overlapping
    inner join concept_sizes on overlapping.concept_key = concept_sizes.concept_key
    where overlapping.n_shared = least(overlapping.n_chosen, concept_sizes.n_members)

    union

    {#- To choose one country is to rule out the others, and a death is both fatal and serious. #}
    select asked.owner, related.feature_key
    from (
        select distinct
            criteria.owner, features.dataset, features.family, features.is_exclusive,
            features.covariate = 'serious' or (features.covariate = 'fatal' and features.name = 'yes')
            or (features.covariate = 'event' and features.name in (
                'death', 'sudden death', 'cardiac death', 'sudden cardiac death', 'accidental death',
                'death neonatal', 'sudden infant death syndrome', 'completed suicide'
            )) as sets_outcome
        from {{ criteria }} as criteria
        inner join {{ ref('int_features') }} as features on criteria.feature_key = features.feature_key
    ) as asked
    inner join {{ ref('int_features') }} as related
        on asked.dataset = related.dataset
    where (asked.family = related.family and (asked.is_exclusive or related.covariate = 'missing'))
        or (asked.sets_outcome and related.family in ('fatal', 'serious'))
{%- endmacro %}


{#
    The rows of `scored`, with `follows_from`: the feature that already says what this one does. A
    continent follows from a country, and `serious` from `fatal`, that makes 80% of its difference.
    Of a covariate's only two values, the under-represented follows from the other.
    `scored` has the columns of `partition`, covariate, value, stands_out and both shares.
#}
{% macro with_follows_from(scored, partition) -%}
    {%- set of_covariate = 'partition by %s, covariate' | format(partition) -%}
    {%- set of_kin = 'over (partition by %s, kin, gap > 0 order by is_narrow desc, abs(gap) desc, value)'
        | format(partition) -%}
    select
        *,
        case
            when not stands_out then null
            when gap < 0 and covariate not in ('drug', 'event') and count(*) over ({{ of_covariate }}) = 2
                and bool_and(stands_out) over ({{ of_covariate }})
                and abs(sum(subset_share) over ({{ of_covariate }}) - 1)
                + abs(sum(comparator_share) over ({{ of_covariate }}) - 1) < 1e-9
                then first_value(feature) over ({{ of_covariate }} order by gap desc, value)
            when covariate in ('continent', 'serious') and first_value(is_narrow) {{ of_kin }}
                and first_value(abs(gap)) {{ of_kin }} >= 0.8e0 * abs(gap)
                then first_value(feature) {{ of_kin }}
        end as follows_from
    from (
        select
            scored.*,
            scored.covariate || '=' || scored.value as feature,
            scored.subset_share - scored.comparator_share as gap,
            scored.stands_out and scored.covariate in ('country', 'fatal') as is_narrow,
            case
                when scored.covariate = 'country' then countries.continent
                when scored.covariate in ('continent', 'fatal', 'serious') then scored.value
            end as kin
        from {{ scored }} as scored
        left join {{ ref('countries') }} as countries
            on scored.covariate = 'country' and scored.value = countries.country
    ) as related
{%- endmacro %}
