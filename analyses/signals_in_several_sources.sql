-- Which signals do both the reports and our own health records show?
select
    drug,
    outcome,
    max(estimate_lower) filter (where source = 'reports') as lower_limit_in_reports,
    max(estimate_lower) filter (where source = 'health records') as lower_limit_in_records
from {{ ref('evidence') }}
where verdict = 'signal'
group by drug, outcome
having count(distinct source) = 2
order by lower_limit_in_records desc
