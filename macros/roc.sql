{# The measures that have a rule for a signal. #}
{% macro signal_methods() -%}
    {{ return(['ror', 'prr', 'ic', 'ebgm', 'ic_delta']) }}
{%- endmacro %}


{# The scores that ROC analysis ranks by. #}
{% macro roc_methods() -%}
    {{ return([
        'ror', 'ror_lower', 'prr', 'prr_lower', 'ic', 'ic_lower', 'ebgm', 'ebgm_lower',
        'ic_delta_lower'
    ]) }}
{%- endmacro %}


{# Whether the row's `dataset` has this method at all. #}
{% macro method_applies(method) -%}
    {%- if method.startswith('ic_delta') -%}
        dataset = {{ pvmart.quote_text(pvmart.risk_dataset()) }}
    {%- elif method.startswith('ebgm') -%}
        dataset in (
            select priors.dataset from {{ ref('ebgm_priors') }} as priors
            where priors.status = 'fitted'
        )
    {%- else -%}
        true
    {%- endif -%}
{%- endmacro %}


{# A pair that is both a positive and a negative control would silently blunt every curve. #}
{% macro refuse_contrary_labels() %}
    {% if execute and flags.WHICH in ('run', 'build') %}
        {% for drug, outcome in run_query(
            'select drug, outcome from ' ~ this ~ " where kind = 'reference pair'"
            ~ ' group by drug, outcome having min(is_positive) != max(is_positive) order by 1, 2'
        ) %}
            {% do exceptions.raise_compiler_error(
                'definitions/reference_pairs labels %s with %s both 1 and 0. Keep one.'
                | format(drug, outcome)
            ) %}
        {% endfor %}
    {% endif %}
{% endmacro %}


{% macro warn_of_absent_controls() %}
    {% if execute and flags.WHICH in ('run', 'build') %}
        {% for kind, file, table in [
            ('known effect', 'known_effects', 'known_effect_detections'),
            ('reference pair', 'reference_pairs', 'reference_pair_scores')
        ] %}
            {% for side, column in [('drug', 'drug'), ('event', 'outcome')] %}
                {% set names = run_query(
                    'select %s from %s where kind = \'%s\' ' | format(column, this, kind)
                    ~ 'group by 1 having not bool_or(has_%s) order by 1' | format(side)
                ) | map(attribute=0) | list %}
                {% if names %}
                    {% do exceptions.warn(
                        'Warning: definitions/%s names %s %s(s) in no dataset: %s%s. See %s.'
                        | format(
                            file, names | length, column, names[:5] | join(', '),
                            ', ...' if names | length > 5 else '', table
                        )
                    ) %}
                {% endif %}
            {% endfor %}
        {% endfor %}
    {% endif %}
{% endmacro %}
