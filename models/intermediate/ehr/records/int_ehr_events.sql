-- Two OMOP concepts with the same name are one event.
select
    event_key,
    event,
    description,
    code,
    code_system
from {{ ref('int_ehr_codes') }}
where event is not null
qualify row_number() over (partition by event_key order by concept_id) = 1
