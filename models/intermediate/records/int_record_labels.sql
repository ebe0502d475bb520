with

exposed as ({{ count_new_users() }}),

single_drugs as (
    select
        drug_key,
        sum(n_exposed) over () as n_exposed
    from exposed
    where not is_group
),

-- The share of all drugs' starters who have the event in the risk window.
risks as (
    select
        counts.event_key,
        sum(counts.n_risk) / max(single_drugs.n_exposed) as risk
    from {{ ref('int_self_controlled_counts') }} as counts
    inner join single_drugs on counts.drug_key = single_drugs.drug_key
    where counts.dataset = {{ quote_text(risk_dataset()) }}
    group by counts.event_key
)

select
    aliases.side,
    aliases.label,
    concepts.level,
    concepts.name,
    concepts.concept_key,
    coalesce(exposed.n_exposed, 0) as n_exposed,
    coalesce(risks.risk, 0) as risk,
    aliases.label != concepts.label as is_description
from {{ ref('core_concept_aliases') }} as aliases
inner join {{ ref('core_concepts') }} as concepts on aliases.concept_key = concepts.concept_key
left join exposed on concepts.concept_key = exposed.drug_key
left join risks on concepts.concept_key = risks.event_key
where aliases.dataset = {{ records_dataset() }}
    and aliases.alias = aliases.label
    and not aliases.is_rolled_up
-- Of codes with one description, the commonest answers to it.
qualify
    row_number() over (
        partition by aliases.side, aliases.label
        order by coalesce(risks.risk, 0) desc, concepts.name asc
    ) = 1
