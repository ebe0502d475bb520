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


{# F, M, NULL for any spelling of unknown, or else the value as written. #}
{% macro standard_sex(sex) -%}
    case
        when upper({{ sex }}) in ('F', 'FEMALE', 'WOMAN') then 'F'
        when upper({{ sex }}) in ('M', 'MALE', 'MAN') then 'M'
        when upper({{ sex }}) not in (
            'U', 'UNK', 'UNKNOWN', 'NS', 'NOT SPECIFIED', 'NA', 'N/A', 'NULL', '-', '?'
        ) then upper({{ sex }})
    end
{%- endmacro %}


{# The one value that a group's rows give, or NULL if they disagree. #}
{% macro agreed_value(expression) -%}
    if(min({{ expression }}) = max({{ expression }}), min({{ expression }}), null)
{%- endmacro %}


{# A var that holds a list, each item of which must be among `allowed`. #}
{% macro checked_list(name, allowed) -%}
    {%- set items = [var(name)] if var(name) is string else var(name) -%}
    {%- for item in items if item not in allowed -%}
        {%- do exceptions.raise_compiler_error(
            'The var ' ~ name ~ ' has ' ~ item ~ '. It may hold: ' ~ allowed | join(', ') ~ '.'
        ) -%}
    {%- endfor -%}
    {{ return(items) }}
{%- endmacro %}
