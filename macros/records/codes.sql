{# read, icd9, icd10 or snomed for any spelling of those; another system stays as it is named. #}
{% macro standard_code_system(system) -%}
    {%- set folded = pvmart.replace_all('lower(' ~ system ~ ')', '[^a-z0-9]', '') -%}
    case
        when {{ folded }} in ('readv3', 'read3', 'readctv3') then 'ctv3'
        when {{ folded }} like 'read%' then 'read'
        when {{ folded }} in ('icd9', 'icd09', 'icd9cm', 'icd09cm', 'icd9dx') then 'icd9'
        when {{ folded }} like 'icd10%' and {{ folded }} != 'icd10pcs' then 'icd10'
        when {{ folded }} like 'snomed%' or {{ folded }} = 'sct' then 'snomed'
        else nullif({{ folded }}, '')
    end
{%- endmacro %}


{#
    The part of a code that its descendants start with. A Read code loses its term suffix and its
    padding dots (which a spreadsheet may have made an ellipsis), and keeps its case. An ICD code
    loses its punctuation and case. Any other code stays whole.
#}
{% macro code_stem(code, system) -%}
    case
        when {{ system }} = 'read'
            then {{ pvmart.replace_all('left(' ~ code ~ ', 5)', '(\\.+|….*)$', '') }}
        when {{ pvmart.is_icd(system) }}
            then {{ pvmart.replace_all('upper(' ~ code ~ ')', '[^A-Z0-9]', '') }}
        else {{ code }}
    end
{%- endmacro %}


{% macro is_icd(system) -%}
    {{ system }} in ('icd', 'icd9', 'icd10')
{%- endmacro %}


{# The last day of a prescription, where its record gives one. #}
{% macro last_day_of_supply(start_date, end_date, days_supply) -%}
    case
        when {{ end_date }} >= {{ start_date }} then {{ end_date }}
        when {{ days_supply }} between 1 and 36500
            then {{ start_date }} + cast(ceil({{ days_supply }}) - 1 as int)
    end
{%- endmacro %}


{# Why a prescription's own length cannot be used, if it gives one that is impossible. #}
{% macro supply_fault(start_date, end_date, days_supply) -%}
    case
        when {{ end_date }} < {{ start_date }} then 'end before the start, taken as unknown'
        when {{ days_supply }} not between 0 and 36500 then 'impossible supply, taken as unknown'
    end
{%- endmacro %}


{#
    Whether text that came with no system can be read as a code of this one. Read `G30..` must not
    be taken for ICD-10 G30, nor the start of a long SNOMED code for a Read code.
#}
{% macro could_be_code(text, system) -%}
    {%- set patterns = {
        system ~ " = 'read'": '^([^ ]{1,5}|[^ ]{5}[0-9]{2})$',
        pvmart.is_icd(system): '^[A-Za-z0-9][0-9][A-Za-z0-9]{0,2}([.]?[A-Za-z0-9]{1,4})?$'
    } -%}
    case
        {%- for is_system, pattern in patterns.items() %}
        when {{ is_system }} then regexp_extract({{ text }}, '{{ pattern }}', 0) != ''
        {%- endfor %}
        else true
    end
{%- endmacro %}
