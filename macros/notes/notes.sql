{# Whether a mention says that the thing happened to this patient in this episode. #}
{% macro is_current(context) -%}
    {{ context }} in ('affirmed', 'resolved')
{%- endmacro %}


{% macro is_antithrombotic(drug_class) -%}
    coalesce({{ drug_class }} in ('anticoagulant', 'antiplatelet', 'thrombolytic'), false)
{%- endmacro %}


{# Whether the rule may blame a drug of this class for a bleed. #}
{% macro is_culprit(drug_class) -%}
    coalesce({{ drug_class }} != 'stimulant', false)
{%- endmacro %}


{# The name of each feature that a mention or a term can give, and when it gives it. #}
{% macro feature_definitions() -%}
    {{ return([
        ("case when kind = 'drug' then 'drug: ' else 'finding: ' end || concept", 'true'),
        ("'class: ' || drug_class", 'drug_class is not null'),
        ("'class: antithrombotic'", pvmart.is_antithrombotic('drug_class')),
        ("'site: ' || bleeding_site", 'bleeding_site is not null'),
        ("'site: any'", "kind = 'bleeding'")
    ]) }}
{%- endmacro %}
