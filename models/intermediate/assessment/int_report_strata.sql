select
    counted.dataset,
    counted.report_key,
    counted.stratum_key,
    coalesce(cases.age_group, 'unknown') as age_group,
    coalesce(cases.sex, 'unknown') as sex,
    -- A report dated by year alone is certain to have arrived only at that year's end.
    if(
        cases.received_date_precision = 'year',
        make_date(cases.year, 12, 31),
        last_day(cases.received_date)
    ) as month_end
from {{ ref('int_counted_reports') }} as counted
inner join {{ ref('int_cases') }} as cases on counted.report_key = cases.report_key
