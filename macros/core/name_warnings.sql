{# What a build says about the names in the data. #}

{# One row per dataset whose drug names are mapped: its rows, and those that stay as written. #}
{% macro mapped_spellings() -%}
    select distinct dataset, spelling_key, name, n_rows, source = 'as written' as is_unmapped
    from {{ ref('core_drug_names') }}
    where dataset {{ "!= 'vaers'" if var('map_drug_names') | as_bool else "= 'faers'" }}
{%- endmacro %}

{% macro percent_of(part, whole) -%}
    concat(cast(floor(100e0 * {{ part }} / nullif({{ whole }}, 0) + 0.5e0) as int), '%')
{%- endmacro %}

{% macro show_mapped_shares() %}
    {% set query %}
        select dataset, {{ pvmart.percent_of('sum(case when is_unmapped then 0 else n_rows end)', 'sum(n_rows)') }}
        from ({{ pvmart.mapped_spellings() }}) as spellings
        group by dataset
        order by dataset
    {% endset %}
    {% for dataset, share in run_query(query) %}
        {% do log(share ~ ' of the drug rows in ' ~ dataset ~ ' are mapped to ingredients.', info=true) %}
    {% endfor %}
{% endmacro %}

{# Each unmapped spelling is a drug of its own, so a drug's reports may be split among several. #}
{% macro unmapped_name_warnings() -%}
    with
    spellings as ({{ pvmart.mapped_spellings() }}),

    unmapped as (
        select dataset, name, sum(n_rows) as n_rows from spellings where is_unmapped group by dataset, name
    ),

    totals as (select dataset, sum(n_rows) as n_all from spellings group by dataset)

    select
        numbered.dataset as subject,
        concat(
            {{ pvmart.percent_of('sum(n_rows)', 'min(n_all)') }}, ' of the drug rows in ', numbered.dataset,
            ' have a name that maps to no ingredient. The commonest are: ', {{ pvmart.first_few('name', 10) }},
            '. Add them to definitions/drug_names, or run pvmart fetch-vocabularies. See drug_name_map.'
        ) as message
    from ({{ pvmart.numbered('unmapped', 'dataset', 'n_rows desc, name') }}) as numbered
    inner join totals on numbered.dataset = totals.dataset
    where not exists (select 1 from {{ ref('load_audit') }} as files where files.is_synthetic)
    group by numbered.dataset
    having sum(n_rows) > 0.1e0 * min(n_all)
{%- endmacro %}

{# A term newer than the supplied MedDRA is in none of its groups, and apart from its old name. #}
{% macro meddra_warnings() -%}
    with
    known as (
        select {{ pvmart.plain_term('event') }} as term from {{ ref('stg_definitions__event_names') }}
        where source = 'meddra'
    ),

    lacking as (
        select items.dataset, items.name, items.concept_key, items.n_rows
        from {{ ref('core_items') }} as items
        where items.side = 'event' and items.dataset != {{ pvmart.records_dataset() }}
            and exists (select 1 from known)
            and {{ pvmart.plain_term('items.name') }} not in (select known.term from known)
    ),

    affected as (
        select distinct events.report_key from {{ ref('core_case_events') }} as events
        where events.event_key in (select lacking.concept_key from lacking)
    ),

    shares as (
        select reports.dataset, count(affected.report_key) as n_affected, count(*) as n_all
        from {{ pvmart.counted_reports() }} as reports
        left join affected on reports.report_key = affected.report_key
        group by reports.dataset
    )

    select
        numbered.dataset as subject,
        concat(
            {{ pvmart.percent_of('min(n_affected)', 'min(n_all)') }}, ' of the reports in ', numbered.dataset,
            ' (', min(n_affected), ') have a term that your MedDRA lacks: ', {{ pvmart.first_few('name', 5) }},
            '. Supply a later release, or add them to definitions/event_names.'
        ) as message
    from ({{ pvmart.numbered('lacking', 'dataset', 'n_rows desc, name') }}) as numbered
    inner join shares on numbered.dataset = shares.dataset
    where shares.n_affected > 0
    group by numbered.dataset
{%- endmacro %}

{# A watched brand stands for its ingredients, which matters when other products have them too. #}
{% macro watched_brand_warnings() -%}
    select
        'definitions/watchlist' as subject,
        concat(
            'the watchlist has ', brands.product, ', whose results are for all of ', min(brands.combination),
            ', with ', min(others.product), ' too. To watch only ', brands.product,
            ', give it in the column product.'
        ) as message
    from (
        select distinct dataset, product, combination from {{ ref('core_drug_names') }}
        where product in (select drug_name from {{ ref('stg_definitions__watchlist') }})
            and dataset != {{ pvmart.records_dataset() }}
    ) as brands
    inner join (select distinct dataset, product, combination from {{ ref('core_drug_names') }}) as others
        on {{ pvmart.same_columns('brands', 'others', ['dataset', 'combination']) }}
        and brands.product != others.product
    group by brands.product
{%- endmacro %}
