with

hierarchy as (select * from {{ source('vocabularies', 'meddra_hierarchy') }}),

-- A term that was once preferred may since have become a lowest level term.
terms as (
    select
        pt_code,
        pt_name as term
    from hierarchy
    union
    select
        pt_code,
        llt_name as term
    from {{ source('vocabularies', 'meddra_llt') }}
),

smq_content as (
    select * from {{ source('vocabularies', 'meddra_smq_content') }}
    where term_status = 'A'
),

-- MedDRA nests SMQs up to five deep.
smq_depth_1 as (select * from smq_content),

{% for depth in range(2, 6) %}
    smq_depth_{{ depth }} as (
        select
            parents.smq_code,
            children.term_code,
            children.term_level,
            children.term_scope,
            children.term_status
        from smq_depth_{{ depth - 1 }} as parents
        inner join smq_content as children on parents.term_code = children.smq_code
        where parents.term_level = '0'
    ),
{% endfor %}

smq_terms as (
    {% for depth in range(1, 6) %}
        select
            smq_code,
            term_code as pt_code,
            term_scope
        from smq_depth_{{ depth }}
        where term_level = '4'
        {{ 'union' if not loop.last }}
    {% endfor %}
),

term_groups as (
    {% for level in ['hlt', 'hlgt', 'soc'] %}
        select
            '{{ level }}' as level,
            {{ level }}_name as group_name,
            pt_code
        from hierarchy
        union
    {% endfor %}
    {% for level, scopes in [('smq', "'2'"), ('smq broad', "'1', '2'")] %}
        select
            '{{ level }}' as level,
            smqs.smq_name as group_name,
            smq_terms.pt_code
        from smq_terms
        inner join {{ source('vocabularies', 'meddra_smqs') }} as smqs
            on smq_terms.smq_code = smqs.smq_code
        where smq_terms.term_scope in ({{ scopes }})
        {{ 'union' if not loop.last }}
    {% endfor %}
)

select
    term_groups.level,
    term_groups.group_name,
    terms.term
from term_groups
inner join terms on term_groups.pt_code = terms.pt_code
