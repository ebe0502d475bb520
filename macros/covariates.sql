{# Drug roles, strongest first. A rank is a position in this list. #}
{% macro drug_roles() -%}
    {{ return(['PS', 'SS', 'I', 'C', 'DN']) }}
{%- endmacro %}

{% macro role_rank(role) -%}
    case {{ role }}
        {%- for code in pvmart.drug_roles() %} when '{{ code }}' then {{ loop.index }}{% endfor %}
        else {{ pvmart.drug_roles() | length + 1 }} end
{%- endmacro %}

{% macro role_of_rank(rank) -%}
    case {{ rank }}
        {%- for code in pvmart.drug_roles() %} when {{ loop.index }} then '{{ code }}'{% endfor %} end
{%- endmacro %}

{% macro is_counted_role(role) -%}
    {%- set counted = pvmart.checked_list('counted_roles', pvmart.drug_roles()) -%}
    coalesce({{ role }} in ('{{ counted | join("', '") }}'), false)
{%- endmacro %}


{# The key of a report's stratum, from columns named as in the var `adjust_for`. #}
{% macro stratum_key() -%}
    {%- set covariates = pvmart.checked_list('adjust_for', ['age_group', 'sex', 'year']) -%}
    {{ pvmart.hash_key(covariates) if covariates else 'cast(0 as bigint)' }}
{%- endmacro %}


{% macro sex_spellings() -%}
    {{ return({'F': ['F', 'FEMALE', 'WOMAN'], 'M': ['M', 'MALE', 'MAN']}) }}
{%- endmacro %}

{# F, M, or else the value as written. #}
{% macro standard_sex(sex) -%}
    case
        {%- for code, words in pvmart.sex_spellings().items() %}
        when upper({{ sex }}) in ('{{ words | join("', '") }}') then '{{ code }}'
        {%- endfor %}
        else upper({{ sex }})
    end
{%- endmacro %}

{% macro reporter_spellings() -%}
    {{ return({
        'physician': ['MD'], 'pharmacist': ['PH'], 'health professional': ['HP', 'OT', 'RN'],
        'lawyer': ['LW'], 'consumer': ['CN']
    }) }}
{%- endmacro %}

{# FDA's codes for a reporter's occupation, in words. Any other value is `otherwise`, or stays. #}
{% macro standard_reporter(reporter, otherwise=none) -%}
    case upper({{ reporter }})
        {%- for word, codes in pvmart.reporter_spellings().items() %}
            {%- for code in codes %}
        when '{{ code }}' then '{{ word }}'
            {%- endfor %}
        {%- endfor %}
        else {{ otherwise or reporter }}
    end
{%- endmacro %}

{# The one value that a group's rows give, or NULL if they disagree. `shown` is how to write it. #}
{% macro agreed_value(expression, shown=none) -%}
    case when min({{ expression }}) = max({{ expression }}) then min({{ shown or expression }}) end
{%- endmacro %}

{# Each valid way to type a standard covariate's value: covariate, spelling, value. #}
{% macro covariate_spellings() -%}
    select 'country' as covariate, spelling, country as value
    from ({{ pvmart.country_spellings() }}) as countries
    where country is not null
    {%- for covariate, seed in [
        ('continent', 'countries'), ('age_group', 'age_groups'), ('event', 'medication_error_terms')
    ] %}
    union all
    select '{{ covariate }}', {{ covariate }}, {{ covariate }} from {{ ref(seed) }}
    where {{ covariate }} is not null
    {%- endfor %}
    {%- for covariate, first, last in [('year', 1900, 2099), ('age', 0, 122)] %}
    union all
    select '{{ covariate }}', cast(n as string), cast(n as string)
    from ({{ pvmart.whole_numbers(first, last) }}) as numbers
    {%- endfor %}
    {%- set flags = {'yes': ['yes', 'true', '1'], 'no': ['no', 'false', '0']} %}
    {%- set missing = {} %}
    {%- for name in pvmart.standard_covariates() %}{% do missing.update({name: [name]}) %}{% endfor %}
    {%- do missing.age_group.extend(['age', 'age group']) %}
    {%- set rows = [] %}
    {%- for covariate, values in {
        'sex': pvmart.sex_spellings(), 'reporter': pvmart.reporter_spellings(),
        'fatal': flags, 'serious': flags, 'missing': missing
    }.items() %}
        {%- for value, words in values.items() %}
            {%- for word in words %}
                {%- do rows.append("('%s', '%s', '%s')" | format(covariate, word, value)) %}
            {%- endfor %}
        {%- endfor %}
    {%- endfor %}
    union all
    select * from (values {{ rows | join(', ') }}) as words (covariate, spelling, value)
{%- endmacro %}

{% macro standard_covariates() -%}
    {{ return([
        'year', 'country', 'continent', 'report_type', 'reporter', 'age_group', 'sex', 'fatal', 'serious'
    ]) }}
{%- endmacro %}
