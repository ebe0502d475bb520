{# Stops a build whose health records cannot be trusted, and otherwise says what was left out. #}
{% macro act_on_record_findings() %}
    {% if execute and flags.WHICH in ('run', 'build') %}
        {% set rows = run_query(
            'select record_table, finding, n_rows, is_rejected,'
            ~ ' sum(if(finding = \'repeated id\', 0, n_rows)) over (partition by record_table)'
            ~ ' from ' ~ this ~ ' order by record_table, finding'
        ) %}
        {% set tables = rows | map(attribute=0) | list %}
        {% if 'patients' in tables and 'person' in tables %}
            {% do exceptions.raise_compiler_error(
                'There are both OMOP and plain health records, whose patients cannot be told '
                ~ 'apart. Check the var input_tables and the data folder, and keep one.'
            ) %}
        {% endif %}
        {% for table, finding, n_rows, is_rejected, n_all in rows if finding != 'usable' %}
            {% set fact = '%s of %s rows of %s: %s' | format(n_rows, n_all, table, finding) %}
            {% if finding == 'no such patient' and table != 'observation_period'
                and n_rows > 10 and 2 * n_rows > n_all %}
                {% do exceptions.raise_compiler_error(
                    fact ~ '. Are its ids written as in the table of patients, zeros and all?'
                ) %}
            {% endif %}
            {% do exceptions.warn(
                'Warning: ' ~ fact ~ (' (left out)' if is_rejected else ' (kept)')
                ~ '. See record_audit.'
            ) %}
        {% endfor %}
    {% endif %}
{% endmacro %}
