# The words of product names that are not substances or brands (model-labelled).

# Each route with the words that show it. Where a name shows several, the first listed wins.
routes:
  flush: flush flushes flushing lock hepflush
  ophthalmic: eye eyes ophthalmic ophth opth opthalmic oph ophthalmique ocular collyre colirio collirio augentropfen
  otic: ear otic auricular
  intravitreal: intravitreal
  intrathecal: intrathecal
  epidural: epidural
  intravenous: intravenous intravenously iv ivpb infusion infusions perfusion
  subcutaneous: subcutaneous subcutaneously sc subq
  intramuscular: intramuscular im
  intrauterine: intrauterine iud ius
  vaginal: vaginal vag pessary pessaries
  rectal: rectal suppository suppositories suppos supp enema enemas rectubes
  nasal: nasal intranasal nose
  inhalation: >
    inhalation inhaled inhaler inhalers inhalant inhal inh nebuliser nebulizer nebules respules hfa
    mdi diskus accuhaler turbohaler turbuhaler evohaler ellipta respimat handihaler breezhaler
    easyhaler autohaler aerosphere
  transdermal: transdermal patch patches tts
  sublingual: sublingual
  buccal: buccal oromucosal transmucosal
  oral: >
    oral orally po mouth tablet tablets tab tabs tbl capsule capsules cap caps caplet caplets pill
    pills syrup elixir linctus chewable orodispersible odt effervescent softgel softgels gelcaps
    lozenge lozenges comprime comprimes comprimido comprimidos tabletten filmtabletten gelule
    gelules capsula capsulas compressa compresse tablette filmtablette retardtabletten kapseln
    hartkapseln retardkapseln tabletter tabletki tabletas jarabe sirop buvable orale
  topical: >
    topical cutaneous cream creams creme crm ointment oint lotion shampoo scalp emulgel paste
    liniment lacquer
  injection: >
    injection injections injectable inj ampoule ampoules vial vials syringe syringes inyectable
    iniettabile injetavel injektionslosung

# Routes by which little of a drug reaches the blood.
local routes: flush ophthalmic otic topical

# As a gel or a foam these act on the whole body. Any other gel or foam is topical.
absorbed from gels: >
  testosterone estradiol progesterone oxybutynin levodopa carbidopa diazepam dinoprostone
  corticotropin aluminum magnesium glucose dextrose

# Words that say nothing of what a product contains.
forms: >
  gel gels foam solution solutions soln sol solucion suspension susp emulsion powder pwd pdr
  granules granule sachet sachets liquid liq drops drop spray aerosol film films coated filmcoated
  enteric gastro resistant modified prolonged extended sustained controlled delayed immediate slow
  release released acting long dispersible disintegrating soluble hard soft gelatin concentrate conc
  lyophilized lyophilised reconstitution solvent diluent prefilled pre filled pen pens cartridge
  cartridges kit pack prep bowel bag bags bottle bottles implant depot retard injector autoinjector auto device
  system disposable metered dose doses dosage unit units actuation breath actuated cfc sugar
  preservative mixture gum wafer strip matrix pump flexpen flextouch kwikpen solostar sureclick
  penfill liposomal liposome pegylated micronized micronised buffered sterile compounded
  er xr xl pr sr cr dr ec mr la lp ir cd sa sf pf ds fc od sl aq es
  monobasic dibasic usp bp ph eur pheur men mens women womens unscented applicator integral flavor flavour
  nos unknown unk unspecified specified notspecified not otherwise formulation
  manufacturer generic brand name blinded comparator open label study product drug
  strength extra regular maximum max low high forte mite adult adults child children childrens
  infant infants baby junior paediatric pediatric daily once weekly day days hour hours hr use
  for of the to as by per de a s e x n l h g mg mcg ml iu ui active substance substances ingredient ingredients international base free rx otc ngx
  recombinant synthetic purified rdna origin genetical recombination
  recubierto recubiertos revestido revestidos pelicula efg duras liberacion prolongada polvo
  rivestita rivestite rilascio prolungato soluzione polvere solucao pellicule pellicules secable
  poudre pour diluer liberation prolongee losung pulver zur magensaftresistente omhulde
  strawberry cherry grape orange lemon lime banana raspberry blackcurrant berry vanilla chocolate
  bubblegum fruit flavored flavoured

suppliers: >
  aah accord actavis ajanta alembic aliud alkem alliance almus alpharma alter amdipharm amneal
  apo apotex arrow aspen astrazeneca auro aurobindo barr baxter bayer biogaran boehringer boots
  braun bristol caraco cinfa cipla cox cp crescent cvs dexcel ebewe eg equate ethypharm farma focus fresenius
  genus glaxosmithkline glenmark greenstone gsk hameln heumann hexal hikma hillcross hospira impax
  ingelheim ivax jamp janssen kabi kent kirkland krka lannett lilly lupin macleods mallinckrodt
  martindale medac mepha merck meyers milpharm mint mylan myers neuraxpharm novartis novo nycomed
  orion par perrigo pfizer phoenix pliva pms qualitest ranbaxy ratio ratiopharm reddy reddys riva
  roche rosemont roxane sandoz sanofi aventis sawai sigma squibb stada sterwin strides sun taro teva
  thornton ross tillomed torrent towa unichem viatris walgreens waymade winthrop wockhardt wyeth
  watson zentiva zydus pharma pharm pharms pharmaceutical pharmaceuticals laboratories laboratory labs
  healthcare health generics medicines products distribution ltd limited inc llc plc gmbh corp uk usa

# A name with one of these is not, or may not be, the drug that it mentions.
contradictions: >
  placebo non anti without antagonist antagonists inhibitor inhibitors agonist agonists antibody
  antibodies receptor analog analogue analogues analogs derivative derivatives induced blocker
  blockers substitute like excl antidote conjugate exchange level levels or

# After a name, these show that the product has more in it, or something else.
extensions: >
  plus comp compositum compound co combi duo d dm pm cf ac hc cold flu sinus cough night nighttime
  complete complex multi combination combinations mix

# Substances that are as often a salt, a vehicle, a flavour or a food. They count only in a name
# whose every word is understood.
incidental: >
  alcohol aluminum ammonia arginine caffeine calcium carbon chlorine choline chromium citrate copper
  dextrose gelatin glucose glycerin glycine gold honey hydrogen iodine iron lactose lysine
  magnesium mannitol menthol nitrogen oxygen phosphorus platinum potassium protein selenium silver
  sodium sorbitol starch sucrose sulfur talc urea water zinc meglumine tromethamine

# Ordinary words, and names shared by products with different ingredients, that some vocabulary
# gives to one substance. Alone, they name no drug.
ordinary: >
  maalox neosporin mylanta gaviscon robitussin dulcolax midol theraflu nyquil dayquil centrum
  lotrimin unisom kaopectate vicks alkaseltzer biotene sensodyne tums rolaids clofezone
  acid acids active advance advantage aid air all allergy alpha antacid antibiotic antibiotics arthritis
  balance basic beta blood blue body boost care chemotherapy classic clear comfort control cool
  daytime dental diuretic dream ecstasy energy essential factor fast first formula fresh gentle
  green hair headache heart herbal hormone human ice impact laxative legend life light medicine
  medication medications mineral minerals multivitamin multivitamins natural nature new normal oil one
  original other pain perfect power premium prenatal prime probiotic pro pure radiation red relief salt
  sensitive serum skin sleep smart speed spirit sport steroid steroids stool stress super supplement
  choice dilator dorsiflex equal luminal nostril praxis program revolution sensor success tracer
  advocate amanda dexon doyle luteinizing novafil teflon vicryl zephyr
  test therapy today total triple ultra vaccine vital vitamin mono external rapid vitamins white

# Substances that prose mostly mentions as a test, a part of the body or a food.
not drugs in prose: >
  albumin ammonia angiotensin bilirubin cholesterol collagen cortisol creatine creatinine fibrin
  fibrinogen gastrin helium hemoglobin histamine lactate lipase amylase nicotine prolactin renin
  secretin serotonin thrombin thyroid tobacco troponin silicone cellulose dioxide acetone
