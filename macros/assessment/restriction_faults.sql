{# What is wrong with a restriction: which argument, why, and the nearest valid values. #}

{% macro argument_fault(argument, cause) -%}
    concat('The argument ', {{ argument }}, ' is wrong. ', {{ cause }})
{%- endmacro %}

{# An aggregate: the three of `offer` that are most like `typed`, as one text. #}
{% macro nearest_values(offer, typed) -%}
    coalesce(nullif(array_to_string(
        list({{ offer }} order by
            contains({{ offer }}, {{ typed }}) desc, jaro_winkler_similarity({{ offer }}, {{ typed }}) desc, {{ offer }}
        )[:3], '; '
    ), ''), 'none')
{%- endmacro %}

{% macro create_restriction_faults(has_features) -%}
    {%- set first, last = pvmart.given_date('received_from'), pvmart.given_date('received_to') -%}
    {%- call pvmart.working_macro('restriction_faults', pvmart.given(pvmart.restriction_parameters())) -%}
        select {{ pvmart.argument_fault("'dataset'", "'There is no dataset of reports called ', given_dataset,
            '. There are: ', coalesce(string_agg(known.dataset, ', ' order by known.dataset), 'none'), '.'") }}
            as message
        from (
            select distinct items.dataset from {{ ref('core_items') }} as items
            where given_dataset is not null and items.dataset != {{ pvmart.records_dataset() }}
        ) as known
        having given_dataset is not null and count(*) filter (where {{ pvmart.in_given_dataset('known') }}) = 0

        {%- for name in ['received_from', 'received_to'] %}
        union all
        select {{ pvmart.argument_fault("'%s'" | format(name), "given_%s, ' is not a date such as 2020-12-31.'" | format(name)) }}
        where given_{{ name }} is not null and {{ pvmart.given_date(name) }} is null
        {%- endfor %}

        union all
        select {{ pvmart.argument_fault("'received_from'", "given_received_from, ' is after received_to, ', given_received_to, '.'") }}
        where {{ first }} > {{ last }}

        {%- for name, outside in [('received_from', first ~ ' > max'), ('received_to', last ~ ' < min')] %}
        union all
        select {{ pvmart.argument_fault("'%s'" | format(name), "'Reports were received from ',
            min(cases.received_date), ' to ', max(cases.received_date), '.'") }}
        from {{ pvmart.counted_reports() }} as cases
        where given_{{ name }} is not null and {{ pvmart.in_given_dataset('cases') }}
        having {{ outside }}(cases.received_date)
        {%- endfor %}

        union all
        select {{ pvmart.argument_fault("'roles'", "'It has ', asked.role, ', and may hold: %s.'" | format(pvmart.drug_roles() | join(', '))) }}
        from (select unnest({{ pvmart.given_roles() }}) as role) as asked
        where coalesce(asked.role, '') not in ('{{ pvmart.drug_roles() | join("', '") }}')

        {%- for name, table in [
            ('indication', ref('core_case_drug_uses')),
            ('product', ref('core_case_products')), ('route', ref('core_case_products'))
        ] %}
        {%- set typed = "coalesce(%s, '')" | format(pvmart.given_text(name)) %}
        union all
        select {{ pvmart.argument_fault("'%s'" | format(name), "'No report has \"', given_%s, '\". The nearest are: ', %s"
            | format(name, pvmart.nearest_values('known.value', typed))) }}
        from (
            select distinct uses.{{ name }} as value from {{ table }} as uses
            where given_{{ name }} is not null and uses.{{ name }} is not null
        ) as known
        having given_{{ name }} is not null and count(*) filter (where known.value = {{ typed }}) = 0
            {{- ' and not exists (%s)' | format(pvmart.indicated_uses()) if name == 'indication' }}
        {%- endfor %}

        {%- for name in ['features', 'without_features'] if not has_features %}
        union all
        select {{ pvmart.argument_fault("'%s'" | format(name), "'This warehouse was built without report_features.'") }}
        where given_{{ name }} is not null
        {%- else %}
        union all
        select * from (
            with
            {{ pvmart.given_features() }},

            unmet as (select * from asked anti join meant using (entry))

            select {{ pvmart.argument_fault('asked.argument', 'faults.message') }}
            from ({{ pvmart.unmet_features('unmet', pvmart.in_given_dataset('known'), 'given_dataset') }}) as faults
            inner join asked on faults.entry = asked.entry
            where given_features is not null or given_without_features is not null
        )
        {%- endfor %}
    {%- endcall -%}
{%- endmacro %}
