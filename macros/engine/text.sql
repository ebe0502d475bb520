{# Any text as a SQL literal. Values from vars and users' files must pass through here. #}
{% macro quote_text(text) -%}
    {{ adapter.dispatch('quote_text', 'pvmart')(text | string) }}
{%- endmacro %}

{% macro default__quote_text(text) -%}
    '{{ text | replace("'", "''") }}'
{%- endmacro %}

{% macro spark__quote_text(text) -%}
    '{{ text | replace("\\", "\\\\") | replace("'", "\\'") }}'
{%- endmacro %}


{% macro replace_all(expression, pattern, replacement) -%}
    {{ adapter.dispatch('replace_all', 'pvmart')(
        expression, pvmart.quote_text(pattern), pvmart.quote_text(replacement)
    ) }}
{%- endmacro %}

{% macro default__replace_all(expression, pattern, replacement) -%}
    regexp_replace({{ expression }}, {{ pattern }}, {{ replacement }}, 'g')
{%- endmacro %}

{% macro spark__replace_all(expression, pattern, replacement) -%}
    regexp_replace({{ expression }}, {{ pattern }}, {{ replacement }})
{%- endmacro %}


{#
    A drug name or event term in its public form: lower case with single spaces. The pattern passes
    over a lone plain space, so most names have no match, which is far faster.
#}
{% macro clean_name(expression) -%}
    {%- set gaps = '[\\p{Z}\\p{Cc}]{2,}|[^\\P{Z} ]|\\p{Cc}' -%}
    nullif(trim({{ pvmart.replace_all('lower(' ~ expression ~ ')', gaps, ' ') }}), '')
{%- endmacro %}

{# A clean name without accents, and with one kind of apostrophe. Old FAERS files write it as ^. #}
{% macro plain_term(name) -%}
    translate(
        {{ name }},
        {{ pvmart.quote_text("àáâãäåçèéêëìíîïñòóôõöøùúûüýÿ’‘´`ʼ^‐‑–—\u0300\u0301\u0302\u0303\u0308\u030a\u0327") }},
        {{ pvmart.quote_text("aaaaaaceeeeiiiinoooooouuuuyy''''''----") }}
    )
{%- endmacro %}

{# For comparing terms only: the same for haemorrhage and hemorrhage, or oedema and edema. #}
{% macro either_spelling(term) -%}
    replace({{ pvmart.replace_all(term, '[ao]+e', 'e') }}, 'our', 'or')
{%- endmacro %}

{# Letters and digits only, in lower case: `g/dL` and `G / DL` are the same. #}
{% macro folded(text) -%}
    {{ pvmart.replace_all('lower(cast(' ~ text ~ ' as string))', '[^a-z0-9]', '') }}
{%- endmacro %}


{# Whether the whole of a text fits a regular expression. #}
{% macro fits(text, pattern) -%}
    (nullif({{ text }}, '') is not null
    and {{ pvmart.replace_all(text, '^(' ~ pattern ~ ')$', '') }} = '')
{%- endmacro %}
