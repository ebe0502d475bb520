with

semantic_types as (select * from {{ ref('semantic_types') }}),

own_terms as (
    select
        term,
        concept,
        {{ clean_name('semantic_type') }} as semantic_type
    from {{ source('definitions', 'concepts') }}
),

-- The paper's four terminologies.
umls_names as (
    select
        cui,
        str as term,
        first_value({{ clean_name('str') }}) over (
            partition by cui
            order by if(ts = 'P' and stt = 'PF' and ispref = 'Y', 0, 1), length(str), str
        ) as concept
    from {{ source('vocabularies', 'umls_names') }}
    where lat = 'ENG'
        and coalesce(suppress, 'N') = 'N'
        and (sab in ('RXNORM', 'MDR', 'MSH') or sab like 'SNOMEDCT%')
),

-- Of a concept's types, `drug` sorts before `ignored`, and so wins.
umls_kinds as (
    select
        umls_types.cui,
        min(semantic_types.kind) as kind
    from {{ source('vocabularies', 'umls_types') }} as umls_types
    inner join semantic_types on umls_types.tui = semantic_types.type_id
    group by umls_types.cui
)

select
    'user' as source,
    own_terms.term,
    own_terms.concept,
    if(own_terms.semantic_type is null, null, coalesce(semantic_types.kind, 'finding')) as kind,
    semantic_types.drug_class
from own_terms
left join semantic_types
    on own_terms.semantic_type in (lower(semantic_types.type_id), semantic_types.type_name)

union

select
    'umls' as source,
    umls_names.term,
    umls_names.concept,
    coalesce(umls_kinds.kind, 'finding') as kind,
    cast(null as string) as drug_class
from umls_names
left join umls_kinds on umls_names.cui = umls_kinds.cui
where coalesce(umls_kinds.kind, '') != 'ignored' and length(umls_names.term) <= 60
