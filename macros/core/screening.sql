{# Every case with its covariates, its sets of terms, and any reason but duplication to drop it. #}
{% macro checked_cases() -%}
    select
        {%- for column in pvmart.case_shape() if column not in ('age', 'country') %}
        cases.{{ column }},
        {%- endfor %}
        cast(year(cases.received_date) as int) as year,
        -- An age that is in no group is impossible.
        if(age_groups.age_group is null, null, cases.age) as age,
        age_groups.age_group,
        if(countries.spelling is null, nullif(upper(cases.country), 'NULL'), countries.country) as country,
        {%- for side in ['drug', 'event'] %}
        {{ side }}s.{{ side }}_set,
        {{ side }}s.first_{{ side }},
        {{ side }}s.last_{{ side }},
        {{ side }}s.n_{{ side }}s,
        {%- endfor %}
        coalesce(drugs.has_primary, false) as has_primary,
        drugs.n_counted_drugs * events.n_events as n_pairs,
        case
            when cases.is_deleted then 'deleted'
            when coalesce(drugs.n_counted_drugs, 0) = 0 then 'no counted drug'
            when events.event_set is null then 'no event'
            when coalesce(everywhere.case_id, here.case_id) is not null then 'excluded by you'
        end as exclusion
    from ({{ pvmart.source_cases() }}) as cases
    left join ({{ pvmart.country_spellings() }}) as countries
        on upper(cases.country) = countries.spelling
    {#- A join on ranges sorts its rows, so only the distinct ages go through it. #}
    left join (
        select ages.age, bands.age_group
        from (select distinct age from ({{ pvmart.source_cases() }}) as aged where age is not null) as ages
        inner join {{ ref('age_groups') }} as bands
            on ages.age >= bands.from_age and ages.age < bands.below_age
    ) as age_groups on cases.age = age_groups.age
    {%- for side in ['drug', 'event'] %}
    left join (
        select
            report_key,
            -- Keys are hashes and each is on a report once, so their XOR identifies the set.
            bit_xor({{ side }}_key) as {{ side }}_set,
            min({{ side }}_key) as first_{{ side }},
            max({{ side }}_key) as last_{{ side }},
            {%- if side == 'drug' %}
            count(case when is_counted then 1 end) as n_counted_drugs,
            min(role_rank) = 1 as has_primary,
            {%- endif %}
            count(*) as n_{{ side }}s
        from {{ ref('core_case_' ~ side ~ 's') }}
        group by report_key
    ) as {{ side }}s on cases.report_key = {{ side }}s.report_key
    {%- endfor %}
    left join {{ ref('stg_definitions__excluded_cases') }} as everywhere
        on coalesce(cases.case_id, cases.report_id) = everywhere.case_id and everywhere.dataset = ''
    left join {{ ref('stg_definitions__excluded_cases') }} as here
        on coalesce(cases.case_id, cases.report_id) = here.case_id
        and lower(cases.dataset) = here.dataset
{%- endmacro %}
