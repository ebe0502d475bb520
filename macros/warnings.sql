{# What the user should know of a build. Each macro gives rows of `subject` and `message`. #}

{# Each kind's query, and the model after which a build of only some models can run it. #}
{% macro warning_kinds() -%}
    {{ return({
        'rejected rows': (pvmart.rejected_row_warnings, 'load_audit'),
        'unread file': (pvmart.unread_file_warnings, 'load_audit'),
        'reports': (pvmart.report_warnings, 'build_warnings'),
        'health records': (pvmart.record_warnings, 'core_record_findings'),
        'drug names': (pvmart.unmapped_name_warnings, 'build_warnings'),
        'meddra': (pvmart.meddra_warnings, 'build_warnings'),
        'watched brand': (pvmart.watched_brand_warnings, 'watchlist_problems'),
        'group member': (pvmart.group_member_warnings, 'watchlist_problems'),
        'watchlist': (pvmart.watchlist_warnings, 'watchlist_problems'),
        'review': (pvmart.review_warnings, 'signal_decisions'),
        'control': (pvmart.control_warnings, 'int_controls'),
        'notes': (pvmart.note_warnings, 'int_notes')
    }) }}
{%- endmacro %}

{% macro show_warnings(built) %}
    {% set names, queries = built | map(attribute='name') | list, [] %}
    {% if 'core_drug_names' in names %}
        {% do pvmart.show_mapped_shares() %}
    {% endif %}
    {% if 'build_warnings' in names %}
        {% do queries.append('select * from ' ~ ref('build_warnings')) %}
    {% else %}
        {% for query, model in pvmart.warning_kinds().values() if model in names %}
            {% do queries.append(query()) %}
        {% endfor %}
    {% endif %}
    {% for query in queries %}
        {% for row in run_query('select message from (' ~ query ~ ') as warnings order by 1 limit 50') %}
            {% do log('Warning: ' ~ row[0], info=true) %}
        {% endfor %}
    {% endfor %}
{% endmacro %}

{% macro rejected_row_warnings() -%}
    select
        file as subject,
        concat(file, ': ', rows_rejected, ' of ', rows_read, ' rows could not be read. See rejected_rows.')
            as message
    from {{ ref('load_audit') }}
    where rows_rejected > 0
{%- endmacro %}

{% macro record_warnings() -%}
    select
        record_table as subject,
        concat(fact, case when is_rejected then ' (left out)' else ' (kept)' end, '. See record_audit.')
            as message
    from {{ ref('core_record_findings') }}
    where finding != 'usable'
{%- endmacro %}

{# A misspelled member would otherwise leave its reports out of a group without a word. #}
{% macro group_member_warnings() -%}
    with
    own_members as (select * from {{ ref('core_group_members') }} where is_own),

    matched as (
        select members.group_name, members.code, members.code_system
        from own_members as members
        inner join {{ ref('core_items') }} as items
            on members.side = items.side and members.name = items.name
        where members.side = 'drug' or members.code_system is null
        union
        select group_name, code, code_system
        from ({{ pvmart.recorded_members('own_members') }}) as recorded
        union
        select members.group_name, members.code, members.code_system
        from own_members as members
        inner join {{ ref('note_drugs') }} as taken on members.name = taken.drug
    ),

    unmatched as (
        select members.group_name, concat_ws(' in ', members.code, members.code_system) as member
        from own_members as members
        left join matched
            on {{ pvmart.same_columns('members', 'matched', ['group_name', 'code']) }}
            and members.code_system is not distinct from matched.code_system
        where matched.code is null
    )

    select
        'definitions/groups' as subject,
        concat(
            'no dataset has ', count(*), ' of the members of the group ', group_name, ': ',
            {{ pvmart.first_few('member', 20) }}, '. Check their spelling.'
        ) as message
    from ({{ pvmart.numbered('unmatched', 'group_name', 'member') }}) as numbered
    group by group_name
{%- endmacro %}

{# A watched drug may have no reports yet, so a line that matches nothing does not stop a build. #}
{% macro watchlist_warnings() -%}
    select
        'definitions/watchlist' as subject,
        concat(
            'the watchlist has ', concat_ws(' with ', drug, event), ', but ', problem, '.',
            coalesce(' The nearest name is ' || nearest || '.', '')
        ) as message
    from {{ ref('watchlist_problems') }}
{%- endmacro %}

{% macro control_warnings() -%}
    with absent as (
        {%- for side, column in [('drug', 'drug'), ('event', 'outcome')] %}
        select kind, '{{ column }}' as part, {{ column }} as name from {{ ref('int_controls') }}
        group by kind, {{ column }}
        having not bool_or(has_{{ side }})
        {{ 'union all' if not loop.last }}
        {%- endfor %}
    )

    select
        concat('definitions/', replace(kind, ' ', '_'), 's') as subject,
        concat(
            'definitions/', replace(kind, ' ', '_'), 's names ', count(*), ' ', part,
            '(s) in no dataset: ', {{ pvmart.first_few('name', 5) }}, '. See ',
            case kind when 'known effect' then 'known_effect_detections' else 'reference_pair_scores' end,
            '.'
        ) as message
    from ({{ pvmart.numbered('absent', 'kind, part', 'name') }}) as numbered
    group by kind, part
{%- endmacro %}

{# Labels or notes that go unused mostly come from a fault in the files. #}
{% macro note_warnings() -%}
    {%- set outside = "selection = 'outside the cohort'" -%}
    select subject, concat(n, ' ', cause) as message
    from (
        select
            'labels' as subject,
            count(*) as n,
            'note id(s) in labels/ match no note, so their labels are not used. '
            || 'Are they written as in the notes, zeros and all?' as cause
        from {{ ref('stg_notes__labels') }} as labels
        left join {{ ref('int_notes') }} as notes on labels.note_id = notes.note_id
        where notes.note_id is null
        union all
        select
            'labels',
            count(label) filter (where {{ outside }}),
            'labelled note(s) are outside the cohort, so their labels are not used. '
            || 'Set note_cohort to false to use them.'
        from {{ ref('int_notes') }}
        union all
        select
            'notes',
            count(*) filter (where {{ outside }}),
            'note(s) are outside the cohort and none is in it. '
            || 'Check the visits and their types, or set note_cohort to false.'
        from {{ ref('int_notes') }}
        having count(*) filter (where selection = 'in the cohort') = 0
    ) as counts
    where n > 0
{%- endmacro %}

{# The rows of `names`, each with its `place` in its partition. #}
{% macro numbered(names, partition, order) -%}
    select *, row_number() over (partition by {{ partition }} order by {{ order }}) as place
    from {{ names }}
{%- endmacro %}

{# An aggregate over numbered rows: the first `n` names, and whether there are more. #}
{% macro first_few(name, n) -%}
    {{ pvmart.join_in_order('case when place <= %s then %s end' | format(n, name), 'place', '; ') }}
    || case when count(*) > {{ n }} then '; and more' else '' end
{%- endmacro %}
