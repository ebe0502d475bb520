with

-- Most reports repeat the same details on every row, so this step leaves little to reconcile.
details as (
    select distinct
        dataset,
        report_id,
        date,
        date_precision,
        age,
        sex,
        country,
        reporter,
        report_type,
        serious,
        fatal
    from {{ source('reports', 'flat_reports') }}
)

select
    {{ in_shape(
        case_shape(),
        dataset='dataset',
        report_key=hash_key(['dataset', 'report_id']),
        report_id='report_id',
        case_id='report_id',
        n_versions='1',
        is_deleted='false',
        received_date='min(date)',
        received_date_precision='min_by(date_precision, date)',
        age=agreed_value('age'),
        sex=agreed_value(standard_sex('sex')),
        country=agreed_value('upper(country)'),
        reporter=agreed_value('lower(reporter)', 'reporter'),
        report_type=agreed_value('lower(report_type)', 'report_type'),
        is_serious='bool_or(serious)',
        is_fatal='bool_or(fatal)'
    ) }}
from details
group by dataset, report_id
