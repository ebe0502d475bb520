with

ranked as (
    select
        mentions.report_key,
        drugs.drug_key,
        min({{ role_rank('mentions.role') }}) as role_rank,
        count(*) > 1 as is_repeated
    from ({{ source_details('drug') }}) as mentions
    inner join {{ spelled_drugs() }} as drugs on mentions.spelling_key = drugs.spelling_key
    group by mentions.report_key, drugs.drug_key
)

select
    *,
    {{ is_counted_role(role_of_rank('role_rank')) }} as is_counted
from ranked
-- Later steps take a case's rows together, which is much quicker when they lie together.
order by report_key
