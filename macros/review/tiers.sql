{# The order of work. #}

{# The first rule that fits gives a pair its tier, and the words that say why. #}
{% macro review_rules() -%}
    {{ return([
        (1, 'has_returned', 'Closed, and back for review'),
        (6, 'is_closed', 'Closed'),
        (3, 'n_since_decision = 0', 'Being followed'),
        (1, 'is_new_signal and is_unexpected and is_own_signal', 'New signal'),
        (2, 'is_designated and n_new > 0 and is_unexpected', 'New cases of a designated event'),
        (2, 'is_signal and n_new_fatal > 0 and is_unexpected', 'Signal with a new fatal case'),
        (3, 'status is not null', 'Being followed'),
        (3, 'is_new_signal and is_unexpected', 'New signal that other drugs may explain'),
        (3, 'is_stronger and is_unexpected', 'Stronger signal'),
        (4, 'is_new_signal', 'New signal'),
        (4, 'n_new > 0 and (is_signal or is_designated or is_important or n_new_fatal > 0)',
            'New cases'),
        (5, 'is_signal', 'Signal with no new case'),
        (5, 'true', 'No signal')
    ]) }}
{%- endmacro %}

{% macro review_tier() -%}
    case {% for tier, rule, _ in pvmart.review_rules() %} when {{ rule }} then {{ tier }}{% endfor %} end
{%- endmacro %}

{% macro review_reason() -%}
    concat_ws(
        '; ',
        case {% for _, rule, words in pvmart.review_rules() %} when {{ rule }} then '{{ words }}'{% endfor %} end,
        n_new || ' of ' || n_both || case when n_both = 1 then ' case new' else ' cases new' end,
        nullif(n_new_fatal, 0) || ' new fatal',
        case when is_designated then 'designated event' when is_important then 'important event' end,
        case when is_labelled then 'on the label' when not is_labelled then 'not on the label' end,
        case when is_indication then 'an indication of the drug' end,
        case when not is_reaction then 'not a reaction' end,
        case when not is_own_signal then 'reported with ' || explained_by end,
        status || ' on ' || cast(decided_on as string) || ', with ' || n_since_decision
        || case when n_since_decision = 1 then ' case since' else ' cases since' end || coalesce(', ' || nullif(n_fatal_since_decision, 0) || ' fatal', '')
    )
{%- endmacro %}
