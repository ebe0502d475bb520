with

own as (
    select distinct
        {{ plain_term(clean_name('name')) }} as term,
        {{ clean_name('event') }} as event
    from {{ source('definitions', 'event_names') }}
),

preferred as (
    select distinct
        pt_code,
        {{ clean_name('pt_name') }} as event
    from {{ source('vocabularies', 'meddra_hierarchy') }}
),

-- A term that was once preferred stays in MedDRA as a lowest level term of the current one.
named as (
    select
        pt_code,
        {{ clean_name('llt_name') }} as name
    from {{ source('vocabularies', 'meddra_llt') }}
    union
    select
        pt_code,
        event as name
    from preferred
),

meddra as (
    select
        {{ plain_term('named.name') }} as term,
        min(preferred.event) as event
    from named
    inner join preferred on named.pt_code = preferred.pt_code
    group by all
    having count(distinct preferred.event) = 1
),

renamed as (
    select
        own.term,
        coalesce(merged.event, meddra.event, own.event) as event,
        'user' as source
    from own
    left join meddra on {{ plain_term('own.event') }} = meddra.term
    left join own as merged on {{ plain_term('meddra.event') }} = merged.term

    union

    select
        meddra.term,
        coalesce(merged.event, meddra.event) as event,
        'meddra' as source
    from meddra
    left join own as merged on {{ plain_term('meddra.event') }} = merged.term
    where meddra.term not in (select own.term from own)
),

faults as (
    select concat('definitions/event_names gives ', term, ' several events. Keep one.') as message
    from own
    group by term
    having count(*) > 1

    union all

    select
        concat(
            'definitions/event_names makes ', own.term, ' into ', own.event, ', and that into ',
            further.event, '. Give each name its final event.'
        ) as message
    from own
    inner join own as further on {{ plain_term('own.event') }} = further.term
    where further.term != {{ plain_term('further.event') }}
)

select * from renamed
where {{ none_of('faults') }}
