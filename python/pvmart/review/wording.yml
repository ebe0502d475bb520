# How labels word things (model-written). Phrases are separated by semicolons.

# What the words around a term say of it, as rules for the notes' ConText. A rule with no reach
# holds to the end of its clause.
triggers:
  - context: negated
    action: forward
    reach: 12
    phrases: >-
      no evidence of; no cases of; no reports of; no reported cases of; no increase in;
      no increased risk of; not associated with; not been associated with; did not cause;
      does not cause; did not increase; does not increase; no patients developed;
      no patient developed; no patients experienced; no patient experienced; no effect on;
      no signs of; no instances of; none of the patients; no clinically significant; no clinically relevant
  - {context: negated, action: forward, reach: 3, phrases: no; without; absence of; excluding; rule out; exclude}
  - context: negated
    action: backward
    reach: 6
    phrases: >-
      was not observed; were not observed; has not been observed; have not been observed;
      was not reported; were not reported; has not been reported; have not been reported;
      did not occur; was not seen; were not seen
  # A condition that the patient already has, or is treated for.
  - context: historical
    action: forward
    reach: 6
    phrases: >-
      patients with; subjects with; adults with; children with; women with; men with; those with;
      individuals with; patient with; treatment of; treatment for; treated for; to treat; prevention of;
      prophylaxis of; pre-existing; preexisting; underlying; patients who have
  - context: historical
    action: forward
    phrases: >-
      history of; risk factors; risk factor for; indicated for; indicated in; indicated to; indicated as;
      is used to treat; is used for; contraindicated in; predisposing
  - context: historical
    action: backward
    reach: 3
    phrases: patients; trials; trial; studies; study; population; subjects
  - context: historical
    action: pseudo
    phrases: >-
      of patients with; of subjects with; percentage of patients with; in patients; of patients
  - context: all
    action: stop
    phrases: >-
      but; however; although; developed; develop; experienced; reported; occurred; may cause; can cause;
      adverse reactions; adverse events; resulted in; treated with; receiving; side effects; causes

# Words that may stand for each other inside a term.
same_words:
  - increased; elevated; increase; elevation; elevations; increases; high; raised
  - decreased; reduced; decrease; reduction; reductions; decreases; low
  - abnormal; abnormalities; abnormality
  - prolonged; prolongation
  - haemorrhage; bleeding; bleed
  - alanine aminotransferase; alt; sgpt; alanine transaminase
  - aspartate aminotransferase; ast; sgot; aspartate transaminase
  - gamma glutamyltransferase; ggt; gamma glutamyl transferase
  - creatine phosphokinase; cpk; creatine kinase; ck
  - low density lipoprotein; ldl; ldl c; ldl cholesterol
  - high density lipoprotein; hdl; hdl c; hdl cholesterol
  - hepatic; liver
  - renal; kidney
  - cardiac; heart
  - gastrointestinal; gi
  - transaminases; transaminase; aminotransferases; aminotransferase
  - neutrophil count; neutrophils
  - platelet count; platelets
  - lymphocyte count; lymphocytes
  - white blood cell count; leukocytes; white blood cells; wbc
  - electrocardiogram qt; qt; qtc; qt interval; qtc interval
  - ejection fraction; lvef

# Everyday names of terms.
other_names:
  abdominal distension: bloating; abdominal distention
  acute kidney injury: acute renal failure
  alopecia: hair loss
  anaphylactic reaction: anaphylaxis; anaphylactic
  angina pectoris: angina
  angioedema: angioneurotic edema
  arthralgia: joint pain
  atrioventricular block: av block; heart block
  blood bilirubin increased: elevated total bilirubin; increased total bilirubin; total bilirubin increased
  bone marrow failure: myelosuppression; bone marrow suppression; bone marrow depression
  cerebrovascular accident: stroke
  completed suicide: suicide
  confusional state: confusion
  contusion: bruising; bruise
  death: fatal; died; fatalities; fatality; mortality
  decreased appetite: anorexia; loss of appetite
  dizziness: lightheadedness
  drug hypersensitivity: drug allergy
  drug reaction with eosinophilia and systemic symptoms: dress
  dysgeusia: taste perversion; taste disturbance; altered taste
  dyspepsia: heartburn; indigestion
  dysphagia: difficulty swallowing
  dysphonia: hoarseness
  dyspnoea: shortness of breath; difficulty breathing
  epistaxis: nosebleed
  erectile dysfunction: impotence
  erythema: redness
  euphoric mood: euphoria
  foetal damage: fetal harm
  gastrooesophageal reflux disease: gastroesophageal reflux; gerd
  hot flush: hot flash; hot flashes
  hyperhidrosis: sweating; diaphoresis
  hypersensitivity: allergic reaction
  hypoaesthesia: numbness
  influenza like illness: flu like symptoms; flu like illness; flu syndrome; influenza like symptoms
  infusion related reaction: infusion reaction
  muscle spasms: muscle cramps
  myalgia: muscle pain; muscle aches
  myocardial infarction: heart attack
  neoplasm malignant: malignancy; malignancies
  orthostatic hypotension: postural hypotension
  pain in extremity: limb pain; leg pain; extremity pain
  palmar-plantar erythrodysaesthesia syndrome: hand foot syndrome; hand foot skin reaction
  paraesthesia: tingling
  pollakiuria: urinary frequency
  pruritus: itching
  pyrexia: fever
  renal impairment: renal dysfunction
  seizure: convulsion
  somnolence: drowsiness; sleepiness
  suicidal ideation: suicidal thoughts; suicidal thinking; suicidality
  syncope: fainting
  torsade de pointes: torsades de pointes
  urticaria: hives
  vision blurred: blurry vision
  weight decreased: weight loss
  weight increased: weight gain

# Terms that in a label's prose are nearly always ordinary words.
ordinary_words: >-
  adverse event; adverse reaction; adverse drug reaction; drug interaction; pregnancy; surgery;
  therapy; overdose; injection; infusion; chemotherapy; laboratory test; disability; hospitalisation;
  illness; investigation; prophylaxis; dialysis; haemodialysis; transplant; mass; disease progression;
  injury; nervous system disorder; gastrointestinal disorder; cardiac disorder; eye disorder;
  mental disorder; skin disorder; connective tissue disorder; mediastinal disorder; immune system disorder;
  ill-defined disorder; lymphatic disorder; breast disorder; metabolic disorder; angiopathy;
  resuscitation; biopsy; elderly; drug therapy; transfusion; anaesthesia; poisoning; haemoglobin;
  procedural complication; high density lipoprotein; low density lipoprotein; discomfort
