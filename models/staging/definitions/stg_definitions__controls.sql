select
    'known effect' as kind,
    cast(null as string) as reference_set,
    {{ clean_name('drug') }} as drug_name,
    {{ clean_name('effect') }} as outcome,
    coalesce(event, effect) as code,
    true as is_positive,
    cast(null as double) as true_ratio
from {{ source('definitions', 'known_effects') }}

union all

select
    'reference pair' as kind,
    {{ clean_name('reference_set') }} as reference_set,
    {{ clean_name('drug') }} as drug_name,
    -- Read codes are case-sensitive, so two that differ only in case are two outcomes.
    case
        when {{ could_be_code('outcome', "'read'") }} and outcome like '%.%' then outcome
        else {{ clean_name('outcome') }}
    end as outcome,
    outcome as code,
    label as is_positive,
    true_ratio
from {{ source('definitions', 'reference_pairs') }}
