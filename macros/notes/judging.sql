{# Each sign of a severe bleed: its condition on `bleeding_facts`, its points, whether it makes the
   bleed major, and its words. #}
{% macro severity_signs() -%}
    {{ return([
        ('is_at_critical_site', 5, true, "'critical site'"),
        ('has_shock', 3, true, "'shock or hypotension'"),
        ('hemoglobin <= 8', 3, true, "'hemoglobin ' || cast(round(hemoglobin, 1) as string) || ' g/dL'"),
        ('hemoglobin_fall >= 2', 2, true,
            "'hemoglobin down ' || cast(round(hemoglobin_fall, 1) as string) || ' g/dL'"),
        ('has_transfusion', 2, true, "'transfusion'"),
        ('has_reversal', 2, true, "'reversal agent'"),
        ('has_raised_inr', 1, false, "coalesce('INR ' || cast(inr as string), 'raised INR')"),
        ('is_gastrointestinal', 1, false, "'gastrointestinal site'")
    ]) }}
{%- endmacro %}


{# What shows that a bleed happened, and was not just named: each condition on `bleeding_facts`,
   and its points. A note of a line or two has no room to show it. #}
{% macro support_signs() -%}
    {{ return([
        ('n_characters < 200', 4),
        ('is_reported', 2),
        ('has_care', 2),
        ('has_transfusion or has_reversal', 2),
        ('hemoglobin is not null or hemoglobin_fall is not null or has_raised_inr', 1),
        (pvmart.has_low_hemoglobin(), 1),
        ('is_at_critical_site and not is_uncertain', 1),
        ('is_in_opening', 1),
        ('is_timed', 1),
        ('is_marked', 1),
        ('is_repeated', 1),
        ('has_site', 1),
        ('has_stated_cause', 1),
        ('has_bleeding_aside', -1),
        ('has_normal_test and not is_superficial', -2)
    ]) }}
{%- endmacro %}


{% macro has_low_hemoglobin() -%}
    {%- set conditions = [] -%}
    {%- for sign in pvmart.severity_signs() if sign[0].startswith('hemoglobin') -%}
        {%- do conditions.append(sign[0]) -%}
    {%- endfor -%}
    coalesce({{ conditions | join(' or ') }}, false)
{%- endmacro %}


{% macro sum_of_points(signs) -%}
    {% for sign in signs -%}
        case when {{ sign[0] }} then {{ sign[1] }} else 0 end {{ '+' if not loop.last }}
    {% endfor %}
{%- endmacro %}


{# One row per note with bleeding: the rule's verdict and score, the severity, and the reasons. #}
{% macro judged_bleeds() -%}
    {%- set signs = pvmart.severity_signs() -%}
    with

    facts as ({{ pvmart.bleeding_facts() }}),

    culprits as (
        select
            note_id,
            max(drug_class in ('anticoagulant', 'thrombolytic')) as takes_anticoagulant,
            max(
                case
                    when drug_class in ('anticoagulant', 'thrombolytic') then 90
                    when drug_class = 'antiplatelet' then 80
                    when drug_class = 'serotonin reuptake inhibitor' then 70
                    else 75
                end
            ) as drug_points,
            {{ join_in_order('drug_class', 'drug_class') }} as drug_classes
        from (
            select distinct note_id, drug_class from {{ ref('int_note_drugs') }}
            where {{ pvmart.is_culprit('drug_class') }}
        ) as classes
        group by note_id
    ),

    graded as (
        select
            facts.*,
            culprits.drug_points,
            culprits.drug_classes,
            coalesce(culprits.takes_anticoagulant, false) as takes_anticoagulant,
            coalesce({{ signs | selectattr(2) | map('first') | join(' or ') }}, false) as is_major,
            {{ pvmart.sum_of_points(signs) }} as severity_points,
            {{ pvmart.sum_of_points(pvmart.support_signs()) }} as support_points
        from facts
        left join culprits on facts.note_id = culprits.note_id
    ),

    weighed as (
        select
            *,
            case
                when is_major or has_raised_inr or is_marked then false
                when is_only_dark_stool then coalesce(hemoglobin > 11, true)
                when not is_superficial then false
                when is_minor then true
                when is_only_bruising then has_injury or not takes_anticoagulant
                else false
            end as is_trivial,
            support_points < 2
            or (is_outnumbered and support_points < 5 and not is_major)
            -- A longer note comes back to a real bleed, or treats it.
            or (
                n_characters >= 350 and (is_uncertain or 3 * last_offset < n_characters)
                and support_points < 6
                and not (has_care or has_transfusion or has_reversal or has_raised_inr)
                and not {{ pvmart.has_low_hemoglobin() }}
            ) as is_only_named
        from graded
    )

    select
        note_id,
        drug_points is not null and not is_trivial and not is_only_named as meets_rule,
        case
            when drug_points is null then 10
            when is_trivial then 30
            when is_only_named then 40
            else
                drug_points
                + case when has_raised_inr or has_reversal or has_stated_cause then 5 else 0 end
                - case when is_uncertain or support_points < 4 then 10 else 0 end
                - case when is_superficial then 10 else 0 end
        end / 1e2 as rule_score,
        is_major,
        severity_points,
        concat_ws(
            '; ',
            case when is_uncertain then 'possible bleeding' else 'bleeding' end
            || coalesce(' on ' || drug_classes, ''),
            {% for condition, _, _, words in signs -%}
                case when {{ condition }} then {{ words }} end,
            {% endfor -%}
            case when is_trivial then 'seems trivial' end,
            case when is_only_named then 'only named' end
        ) as reasons
    from weighed
{%- endmacro %}
