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

{# A query of messages that is planned only if `condition`, on a macro's arguments, holds. #}
{% macro faults_if(name, condition, faults) -%}
    {{ pvmart.either(name ~ '_faults', condition, faults, 'select cast(null as varchar) as message where false') }}
{%- endmacro %}

{% macro dataset_faults() -%}
    select {{ pvmart.argument_fault("'dataset'", "'There is no dataset of reports called ', given_dataset,
        '. There are: ', coalesce(string_agg(known.dataset, ', ' order by known.dataset), 'none'), '.'") }}
        as message
    from (
        select distinct items.dataset from {{ ref('core_items') }} as items
        where items.dataset != {{ pvmart.records_dataset() }}
    ) as known
    having count(*) filter (where {{ pvmart.in_given_dataset('known') }}) = 0
{%- endmacro %}

{% macro date_faults() -%}
    {%- set first, last = pvmart.given_date('received_from'), pvmart.given_date('received_to') -%}
    select {{ pvmart.argument_fault("'received_from'", "given_received_from, ' is after received_to, ', given_received_to, '.'") }}
        as message
    where {{ first }} > {{ last }}
    {%- for name, outside in [('received_from', first ~ ' > max'), ('received_to', last ~ ' < min')] %}
    union all
    select {{ pvmart.argument_fault("'%s'" | format(name), "given_%s, ' is not a date such as 2020-12-31.'" | format(name)) }}
    where given_{{ name }} is not null and {{ pvmart.given_date(name) }} is null
    union all
    select {{ pvmart.argument_fault("'%s'" | format(name), "'Reports were received from ',
        min(cases.received_date), ' to ', max(cases.received_date), '.'") }}
    from {{ pvmart.counted_reports() }} as cases
    where given_{{ name }} is not null and {{ pvmart.in_given_dataset('cases') }}
    having {{ outside }}(cases.received_date)
    {%- endfor %}
{%- endmacro %}

{% macro role_faults() -%}
    select {{ pvmart.argument_fault("'roles'", "'It has ', asked.role, ', and may hold: %s.'" | format(pvmart.drug_roles() | join(', '))) }}
        as message
    from (select unnest({{ pvmart.given_roles() }}) as role) as asked
    where coalesce(asked.role, '') not in ('{{ pvmart.drug_roles() | join("', '") }}')
{%- endmacro %}

{# For an indication, product or route that is in no row of `table`. #}
{% macro value_faults(name, table) -%}
    {%- set typed = "coalesce(%s, '')" | format(pvmart.given_text(name)) -%}
    select {{ pvmart.argument_fault("'%s'" | format(name), "'No report has \"', given_%s, '\". The nearest are: ', %s"
        | format(name, pvmart.nearest_values('known.value', typed))) }} as message
    from (select distinct uses.{{ name }} as value from {{ table }} as uses where uses.{{ name }} is not null) as known
    having count(*) filter (where known.value = {{ typed }}) = 0
        {{- ' and not exists (%s)' | format(pvmart.indicated_uses()) if name == 'indication' }}
{%- endmacro %}

{# For a product that is not of the drug. `drugs` has the drug's `drug_key` in each dataset. #}
{% macro product_faults(drugs) -%}
    {%- set typed = pvmart.given_text('product') -%}
    {%- set faults -%}
        select {{ pvmart.argument_fault("'product'", "'The drug has no product called \"', given_product,
            '\". The nearest are: ', " ~ pvmart.nearest_values('known.value', typed)) }} as message
        from (
            select distinct items.product as value from {{ ref('core_case_products') }} as items
            inner join ({{ pvmart.members_of(drugs, 'drug') }}) as members on items.drug_key = members.member_key
            where items.product is not null
        ) as known
        having count(*) filter (where known.value = {{ typed }}) = 0 and exists (select 1 from {{ drugs }})
    {%- endset -%}
    select * from ({{ pvmart.faults_if('own_product', 'given_product is not null', faults) }})
{%- endmacro %}

{% macro create_restriction_faults(has_features) -%}
    {%- set checks = [
        (['dataset'], pvmart.dataset_faults()),
        (['received_from', 'received_to'], pvmart.date_faults()),
        (['roles'], pvmart.role_faults()),
        (['indication'], pvmart.value_faults('indication', ref('core_case_drug_uses'))),
        (['product'], pvmart.value_faults('product', ref('core_case_products'))),
        (['route'], pvmart.value_faults('route', ref('core_case_products')))
    ] -%}
    {%- for name in ['features', 'without_features'] if not has_features -%}
        {%- do checks.append(([name], 'select %s as message' | format(
            pvmart.argument_fault("'%s'" | format(name), "'This warehouse was built without report_features.'")
        ))) -%}
    {%- endfor -%}
    {%- call pvmart.working_macro('restriction_faults', pvmart.given(pvmart.restriction_parameters())) -%}
        {%- for names, faults in checks %}
        select * from ({{ pvmart.faults_if(names[0], pvmart.given(names, ' or ', ' is not null'), faults) }})
        {{ 'union all' if not loop.last }}
        {%- endfor %}
    {%- endcall -%}
{%- endmacro %}
