{# Whether a mention says that the thing happened to this patient in this episode. #}
{% macro is_current(context) -%}
    {{ context }} in ('affirmed', 'resolved')
{%- endmacro %}


{% macro is_antithrombotic(drug_class) -%}
    coalesce({{ drug_class }} in ('anticoagulant', 'antiplatelet', 'thrombolytic'), false)
{%- endmacro %}


{# The name of each feature that a mention or a term can give, and when it gives it. #}
{% macro feature_definitions() -%}
    {{ return([
        ("if(kind = 'drug', 'drug: ', 'finding: ') || concept", 'true'),
        ("'class: ' || drug_class", 'drug_class is not null'),
        ("'class: antithrombotic'", pvmart.is_antithrombotic('drug_class')),
        ("'site: ' || bleeding_site", 'bleeding_site is not null'),
        ("'site: any'", "kind = 'bleeding'")
    ]) }}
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


{% macro number_var(name, lowest, highest) -%}
    {%- set value = var(name) | float(none) -%}
    {%- if value is none or not lowest <= value <= highest -%}
        {%- do exceptions.raise_compiler_error(
            'The var %s must be a number from %s to %s, not %s.'
            | format(name, lowest, highest, var(name))
        ) -%}
    {%- endif -%}
    {{ return('%.15e' | format(value)) }}
{%- endmacro %}


{# Stop if one id stands for two notes, or if one file gives it two labels. #}
{% macro refuse_conflicting_notes(notes) %}
    {% if execute and flags.WHICH in ('run', 'build') %}
        {% for column, fault in [
            ('has_conflicting_rows', 'is on rows that differ, in notes/ or the OMOP note table. '
                ~ 'Give each note its own id, and join the parts of a note into one row'),
            ('has_conflicting_labels', 'has both labels in one file of labels/. '
                ~ 'Keep one, or date them in reviewed_on')
        ] %}
            {% set found = run_query(
                'select count(*), left(min(note_id), 64) from ' ~ notes ~ ' where ' ~ column
            )[0] %}
            {% if found[0] %}
                {% do exceptions.raise_compiler_error(
                    'note_id %s %s. Ids like this: %s.' | format(found[1], fault, found[0])
                ) %}
            {% endif %}
        {% endfor %}
    {% endif %}
{% endmacro %}


{# Say when labels or notes go unused, since that is mostly from a fault in the files. #}
{% macro warn_of_unused_notes() %}
    {% set labels = pvmart.input_table('note_labels') %}
    {% if execute and flags.WHICH in ('run', 'build') %}
        {% set n_strays = run_query(
            'select count(distinct labels.note_id) from ' ~ labels ~ ' as labels'
            ~ ' left join ' ~ this ~ ' as notes on cast(labels.note_id as string) = notes.note_id'
            ~ ' where labels.label is not null and notes.note_id is null'
        )[0][0] %}
        {% set n_outside, n_labelled, n_inside = run_query(
            "select count(*) filter (where selection = 'outside the cohort'),"
            ~ " count(label) filter (where selection = 'outside the cohort'),"
            ~ " count(*) filter (where selection = 'in the cohort') from " ~ this
        )[0] %}
        {% for count, message in [
            (n_strays, 'note id(s) in labels/ match no note, so their labels are not used. '
                ~ 'Are they written as in the notes, zeros and all?'),
            (n_labelled, 'labelled note(s) are outside the cohort, so their labels are not used. '
                ~ 'Set note_cohort to false to use them.'),
            (0 if n_inside else n_outside, 'note(s) are outside the cohort and none is in it. '
                ~ 'Check the visits and their types, or set note_cohort to false.')
        ] if count %}
            {% do exceptions.warn('Warning: %s %s' | format(count, message)) %}
        {% endfor %}
    {% endif %}
{% endmacro %}
