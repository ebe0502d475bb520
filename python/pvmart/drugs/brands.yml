# Ingredients, and their brands. FDA's list of substances lacks many, or gives them in part.
# Model-labelled.
abacavir;dolutegravir;lamivudine: triumeq
abacavir;lamivudine: epzicom, kivexa
abatacept: orencia
abobotulinumtoxina: dysport
acarbose: glucobay, precose
acenocoumarol: sinthrome, sintrom
acetaminophen: alvedon, calonal, calpol, dafalgan, disprol, doliprane, efferalgan, mapap, ofirmev, panadol, perfalgan, tachipirina, tylenol arthritis
acetaminophen;aspirin;caffeine: anadin extra, excedrin
acetaminophen;butalbital;caffeine: esgic, fioricet
acetaminophen;codeine: codipar, kapake, panadeine, paracodol, solpadol, tylenol 3, tylenol 4, tylenol no 3, tylex, zapain
acetaminophen;dihydrocodeine: paramol, remedeine
acetaminophen;diphenhydramine: excedrin pm, tylenol pm
acetaminophen;hydrocodone: lorcet, lortab, norco, vicodin
acetaminophen;oxycodone: endocet, roxicet, tylox
acetaminophen;propoxyphene: darvocet, distalgesic
acetaminophen;tramadol: ixprim, tramacet, tramcet, ultracet, zaldiar
acyclovir: zovirax
adalimumab: abrilada, amgevita, amjevita, cyltezo, hadlima, hulio, humira, hyrimoz, idacio, imraldi, simlandi, yuflyma
aflibercept: eylea, zaltrap
agalsidase beta: fabrazyme
agomelatine: valdoxan
albuterol: airomir, proair, proventil, salamol, ventolin, ventoline
albuterol;ipratropium: combivent, duoneb
alendronate: fosamax
alendronate;cholecalciferol: fosamax plus d, fosavance
alfuzosin: uroxatral, xatral
alglucosidase alfa: lumizyme, myozyme
alirocumab: praluent
allopurinol: zyloprim, zyloric
alogliptin;metformin: kazano, vipdomet
alpha-1-proteinase inhibitor human: aralast, glassia, prolastin, prolastin-c, zemaira
alprazolam: solanax, xanax, xanor
alteplase: actilyse, activase, cathflo
ambrisentan: letairis, volibris
amiloride;hydrochlorothiazide: moduretic
amiodarone: ancaron, cordarone, pacerone
amisulpride: solian
amitriptyline: elavil, laroxyl, lentizol, tryptizol
amlodipine: amlor, istin, norvasc
amlodipine;atorvastatin: caduet
amlodipine;benazepril: lotrel
amlodipine;hydrochlorothiazide;valsartan: exforge hct
amlodipine;olmesartan: azor, sevikar
amlodipine;perindopril: coveram
amlodipine;telmisartan: twynsta
amlodipine;valsartan: exforge
amoxicillin: amoxil, clamoxyl, sawacillin
amphetamine;dextroamphetamine: adderall, mydayis
amphotericin b: abelcet, ambisome, fungizone
ampicillin;sulbactam: unasyn
anakinra: kineret
anastrozole: arimidex
andexanet alfa: andexxa, ondexxya
anthrax vaccine: biothrax
aripiprazole: abilify, abilify maintena
aspirin: aspegic, ass, bayaspirin, cardioaspirin, disprin, ecotrin, kardegic, micropirin, nu-seals
atenolol: tenormin, tenormine
atenolol;chlorthalidone: tenoretic
atezolizumab: tecentriq
atorvastatin: lipitor, sortis, tahor
atovaquone;proguanil: malarone
atropine;diphenoxylate: lomotil
avacopan: tavneos
avelumab: bavencio
axicabtagene ciloleucel: yescarta
azathioprine: imuran, imurel
azithromycin: z-pak, zithromax, zitromax
baclofen: gablofen, lioresal
beclomethasone: beconase, becotide, clenil, qvar
beclomethasone;formoterol: fostair
belimumab: benlysta
bendamustine: bendeka, levact, treanda
benralizumab: fasenra
benserazide;levodopa: madopar, modopar, prolopa
betamethasone: betnovate, celestone, diprosone
betamethasone;calcipotriene: daivobet, dovobet, enstilar, taclonex
bevacizumab: avastin, mvasi, vegzelma, zirabev
bicalutamide: casodex, cosudex
bictegravir;emtricitabine;tenofovir alafenamide: biktarvy
bimatoprost;timolol: ganfort
bimekizumab: bimzelx
bisoprolol: cardensiel, cardicor, concor, emcor
bisoprolol;hydrochlorothiazide: lodoz, ziac
blinatumomab: blincyto
bortezomib: velcade
bosentan: tracleer
brentuximab vedotin: adcetris
brimonidine;timolol: combigan
bromazepam: lexomil, lexotan
brotizolam: lendormin
budesonide: budenofalk, entocort, pulmicort, rhinocort, tarpeyo, uceris
budesonide;formoterol: breyna, duoresp, fobumix, symbicort
budesonide;formoterol;glycopyrrolate: breztri, trixeo
bumetanide: bumex, burinex
bupivacaine: exparel, marcain, marcaine
buprenorphine: belbuca, brixadi, bupeaze, butec, butrans, buvidal, espranor, hapoctasin, norspan, reletrans, sevodyne, sublocade, subutex, temgesic, transtec
buprenorphine;naloxone: bunavail, suboxone, zubsolv
bupropion: wellbutrin, zyban
buspirone: buspar
butylscopolamine: buscopan
cabotegravir;rilpivirine: cabenuva
calcitriol: rocaltrol
calcium carbonate;cholecalciferol: accrete d3, adcal-d3, calceos, calcichew d3
canagliflozin;metformin: invokamet, vokanamet
canakinumab: ilaris
candesartan: amias, atacand, blopress
candesartan;hydrochlorothiazide: atacand hct, atacand plus
cannabidiol: epidiolex, epidyolex
capecitabine: xeloda
captopril: capoten
carbamazepine: carbatrol, tegretol
carbidopa;entacapone;levodopa: sastravi, stalevo, stanek
carbidopa;levodopa: caramet, duodopa, duopa, rytary, sinemet
carboplatin: paraplatin
cariprazine: reagila, vraylar
carvedilol: coreg, dilatrend
cefepime: maxipime
ceftazidime: fortaz, fortum
ceftriaxone: rocephin, rocephine
cefuroxime: ceftin, zinacef, zinnat
celecoxib: celebrex, celecox
cemiplimab: libtayo
cephalexin: keflex
certolizumab pegol: cimzia
cetirizine: reactine, zirtek, zyrtec
cetirizine;pseudoephedrine: zyrtec-d
cetuximab: erbitux
chlordiazepoxide: librium
chlorpheniramine: piriton
chlorpromazine: largactil, thorazine
cholecalciferol: dekristol, fultium, uvedose, zymad
cilastatin;imipenem: primaxin, tienam
cilgavimab;tixagevimab: evusheld
cilostazol: pletaal, pletal
ciltacabtagene autoleucel: carvykti
cinacalcet: mimpara, sensipar
ciprofloxacin: ciflox, cipro, ciproxin
citalopram: celexa, cipramil, seropram
clarithromycin: biaxin, clarith, klacid, klaricid, zeclar
clindamycin: cleocin, dalacin, dalacine
clobazam: frisium, onfi, urbanyl
clobetasol: dermovate
clomipramine: anafranil
clonazepam: klonopin, rivotril
clopidogrel: iscover, plavix
clozapine: clozaril, denzapine, leponex, zaponex
cobicistat;darunavir;emtricitabine;tenofovir alafenamide: symtuza
cobicistat;elvitegravir;emtricitabine;tenofovir alafenamide: genvoya
cobicistat;elvitegravir;emtricitabine;tenofovir disoproxil: stribild
codeine;ibuprofen: nurofen plus
colchicine: colcrys
conjugated estrogens: premarin
conjugated estrogens;medroxyprogesterone: premique, prempro
copper: paragard, paragard t 380a
corticotropin: acthar, cortrophin, h.p. acthar
cyamemazine: tercian
cyclizine;morphine: cyclimorph
cyclophosphamide: cytoxan, endoxan
cyclosporine: cequa, neoral, restasis, sandimmun, sandimmune
cytarabine;daunorubicin: vyxeos
dabigatran: pradaxa, prazaxa
dalfampridine: ampyra, fampyra
dalteparin: fragmin
dapagliflozin: farxiga, forxiga
dapagliflozin;metformin: xigduo
daptomycin: cubicin
daratumumab: darzalex
daratumumab;hyaluronidase: darzalex faspro
darbepoetin alfa: aranesp
deferasirox: exjade, jadenu
deferiprone: ferriprox
denosumab: prolia, ranmark, xgeva
desloratadine: aerius, clarinex, neoclarityn
desogestrel: cerazette, cerelle
desogestrel;ethinyl estradiol: gedarel, marvelon, mercilon
dexamethasone: decadron, fortecortin, ozurdex
dexamethasone;tobramycin: tobradex
dextromethorphan;guaifenesin: mucinex dm
diazepam: diazemuls, stesolid, valium
diclofenac: dicloflex, diclomax, motifene, pennsaid, solaraze, voltaren, voltarene, voltarol
diclofenac;misoprostol: arthrotec
digoxin: digitek, lanoxin
dihydrocodeine: df118, dhc continus
diltiazem: adizem, angitil, cardizem, cartia, dilzem, herbesser, slozem, tiazac, tildiem, viazem, zemtard
diphenhydramine: benadryl
diphenhydramine;ibuprofen: advil pm
dipyridamole: persantin, persantine
docetaxel: taxotere
docusate: colace
dolutegravir;lamivudine: dovato
dolutegravir;rilpivirine: juluca
domperidone: motilium, nauzelin
donanemab: kisunla
donepezil: aricept
dornase alfa: pulmozyme
dorzolamide;timolol: cosopt
dothiepin: prothiaden
doxazosin: cardura
doxepin: silenor, sinepin, sinequan
doxorubicin: adriamycin, caelyx, doxil
doxycycline: doryx, oracea, vibramycin
drospirenone;ethinyl estradiol: ocella, yasmin, yaz
dulaglutide: trulicity
duloxetine: cymbalta, yentreve
durvalumab: imfinzi
dutasteride;tamsulosin: combodart, duodart, jalyn
eculizumab: soliris
edoxaban: lixiana, savaysa
efavirenz: stocrin, sustiva
efavirenz;emtricitabine;tenofovir disoproxil: atripla
efgartigimod alfa;hyaluronidase: vyvgart hytrulo
elagolix: orilissa
elasomeran: spikevax
elbasvir;grazoprevir: zepatier
elexacaftor;ivacaftor;tezacaftor: kaftrio, trikafta
eliglustat: cerdelga
eltrombopag: promacta, revolade
emicizumab: hemlibra
empagliflozin;linagliptin: glyxambi
empagliflozin;metformin: synjardy
emtricitabine;rilpivirine;tenofovir alafenamide: odefsey
emtricitabine;rilpivirine;tenofovir disoproxil: complera, eviplera
emtricitabine;tenofovir alafenamide: descovy
emtricitabine;tenofovir disoproxil: truvada
enalapril: innovace, renitec, vasotec
enalapril;hydrochlorothiazide: co-renitec, vaseretic
enfortumab vedotin: padcev
enoxaparin: clexane, inhixa, lovenox
ensifentrine: ohtuvayre
epinephrine: auvi-q, epipen, jext, neffy
epoetin alfa: epogen, eprex, procrit, retacrit
epoetin beta: neorecormon
epoprostenol: flolan, veletri
erenumab: aimovig
ertapenem: invanz
escitalopram: cipralex, lexapro, seroplex
esomeprazole: inexium, nexium
esomeprazole;naproxen: vimovo
estradiol: climara, elleste solo, estrace, estradot, evorel, oestrogel, vagifem, vivelle, vivelle-dot
eszopiclone: lunesta
etanercept: benepali, brenzys, enbrel, erelzi
eteplirsen: exondys 51
ethinyl estradiol;etonogestrel: eluryng, nuvaring
ethinyl estradiol;levonorgestrel: alesse, microgynon, ovranette, rigevidon, seasonique
ethinyl estradiol;norelgestromin: evra, ortho evra, xulane
ethinyl estradiol;norethindrone: junel, lo loestrin, loestrin
ethinyl estradiol;norgestimate: cilest, ortho tri-cyclen, sprintec
etizolam: depas
etonogestrel: implanon, nexplanon
etoposide: vepesid
etoricoxib: arcoxia
everolimus: afinitor, certican, zortress
evolocumab: repatha
exenatide: bydureon, bydureon bcise, byetta
ezetimibe: ezetrol, zetia
ezetimibe;simvastatin: inegy, vytorin
famotidine: gaster, pepcid
faricimab: vabysmo
febuxostat: adenuric, feburic, uloric
felodipine: plendil
fenofibrate: lipanthyl, lipantil, lipidil, tricor
fentanyl: abstral, actiq, duragesic, durogesic, durogesic dtrans, effentora, fencino, fentalis, fentora, instanyl, matrifen, mezolar, osmanil, pecfent, sublimaze, subsys, victanyl
ferric carboxymaltose: ferinject, injectafer
ferric oxyhydroxide: velphoro
ferrous sulfate: feosol, ferrograd, tardyferon
fexofenadine: allegra, telfast
fexofenadine;pseudoephedrine: allegra-d
filgrastim: neupogen, nivestym, zarxio, zarzio
finasteride: propecia, proscar
fingolimod: gilenya
flecainide: flecaine, tambocor
fluconazole: diflucan, triflucan
fluindione: previscan
flunitrazepam: rohypnol
fluoxetine: prozac, sarafem
flupentixol: depixol, fluanxol
fluticasone: arnuity, avamys, flixonase, flixotide, flonase, flovent
fluticasone;formoterol: flutiform
fluticasone;salmeterol: advair, airduo, seretide, sirdupla, wixela
fluticasone;umeclidinium;vilanterol: trelegy
fluticasone;vilanterol: breo, relvar
fluvoxamine: faverin, luvox
folic acid: speciafoldine
follitropin alfa: gonal-f
follitropin beta: follistim, puregon
fondaparinux: arixtra
formoterol;mometasone: dulera, zenhale
foscarbidopa;foslevodopa: produodopa, vyalev
fremanezumab: ajovy
furosemide: lasilix, lasix
gabapentin: gralise, neurontin
gadobutrol: gadavist, gadovist
gadoterate: clariscan, dotarem
galantamine: razadyne, reminyl
galcanezumab: emgality
gemcitabine: gemzar
gemfibrozil: lopid
gemtuzumab ozogamicin: mylotarg
glatiramer: copaxone, glatopa
glecaprevir;pibrentasvir: maviret, mavyret
gliclazide: diamicron
glimepiride: amarel, amaryl
glipizide: glucotrol
glyburide: daonil, diabeta, micronase
golimumab: simponi, simponi aria
goserelin: zoladex
guaifenesin: mucinex
guaifenesin;pseudoephedrine: mucinex d
guselkumab: tremfya
haloperidol: haldol, serenace
heparin: canusal, hepsal
hepatitis a vaccine: avaxim, havrix, vaqta
hepatitis b vaccine: engerix, engerix-b, heplisav-b, recombivax, recombivax hb
human c1-esterase inhibitor: berinert, cinryze, haegarda
human immunoglobulin g: asceniv, bivigam, clairyg, cutaquig, cuvitru, flebogamma, gammagard, gammaked, gammaplex, gamunex, gamunex-c, hizentra, intratect, kiovig, octagam, panzyga, privigen, tegeline, xembify
human immunoglobulin g;hyaluronidase: hyqvia
human papillomavirus vaccine: cervarix, gardasil
hyaluronidase;pertuzumab;trastuzumab: phesgo
hydrochlorothiazide: esidrex, microzide
hydrochlorothiazide;irbesartan: avalide, coaprovel
hydrochlorothiazide;lisinopril: prinzide, zestoretic
hydrochlorothiazide;losartan: cozaar comp, hyzaar
hydrochlorothiazide;olmesartan: benicar hct, olmetec plus
hydrochlorothiazide;telmisartan: micardis hct, micardis plus
hydrochlorothiazide;triamterene: dyazide, maxzide
hydrochlorothiazide;valsartan: co-diovan, cotareg, diovan hct
hydrocortisone: cortef, efcortesol, plenadren, solu-cortef
hydromorphone: dilaudid, exalgo, hydromorph contin, jurnista, palladone
hydroxychloroquine: plaquenil
hydroxyurea: hydrea
hydroxyzine: atarax, vistaril
ibandronate: boniva, bonviva
ibuprofen: advil, brufen, calprofen, fenbid, ibugel, motrin, nurofen
icatibant: firazyr, sajazir
idursulfase: elaprase
imatinib: gleevec, glivec
imiglucerase: cerezyme
imipramine: tofranil
inclisiran: leqvio
incobotulinumtoxina: xeomin
indapamide: natrilix
indapamide;perindopril: coversyl plus, preterax
indomethacin: indocid, indocin
infliximab: avsola, flixabi, inflectra, remicade, remsima, renflexis, zymfentra
influenza vaccine: afluria, fluad, fluarix, flucelvax, flulaval, flumist, fluzone, influvac, vaxigrip
insulin aspart: fiasp, novolog, novolog mix, novomix, novorapid
insulin degludec: tresiba
insulin degludec;liraglutide: xultophy
insulin detemir: levemir
insulin glargine: abasaglar, basaglar, lantus, semglee, toujeo
insulin glargine;lixisenatide: soliqua, suliqua
insulin glulisine: apidra
insulin human: actrapid, afrezza, humulin, humulin r, insulatard, insuman, mixtard, novolin, novolin r
insulin lispro: admelog, humalog, humalog mix, lyumjev
interferon beta-1a: avonex, rebif
interferon beta-1b: betaferon, betaseron, extavia
iodixanol: visipaque
iohexol: omnipaque
iopamidol: iopamiro, iopamiron, isovue
iopromide: ultravist
ipilimumab: yervoy
ipratropium: atrovent
irbesartan: aprovel, avapro
irinotecan: campto, camptosar, onivyde
iron sucrose: venofer
isosorbide mononitrate: elantan, imdur, ismo, isotard, monomax, monomil
isotretinoin: absorica, accutane, amnesteem, claravis, myorisan, roaccutane, zenatane
itraconazole: sporanox
ivabradine: corlanor, procoralan
ivacaftor;lumacaftor: orkambi
ivacaftor;tezacaftor: symdeko, symkevi
ixekizumab: taltz
ketoprofen: bi-profenid, ketum, orudis, oruvail, profenid
ketorolac: acular, toradol
lacosamide: vimpat
lactulose: duphalac
lamivudine: epivir, zeffix
lamivudine;zidovudine: combivir
lamotrigine: lamictal
lanadelumab: takhzyro
lanreotide: somatuline, somatuline autogel
lansoprazole: prevacid, takepron, zoton
latanoprost: xalatan
latanoprost;timolol: xalacom
lebrikizumab: ebglyss
ledipasvir;sofosbuvir: harvoni
leflunomide: arava
lercanidipine: lercan, zanidip
letrozole: femara
leuprolide: eligard, leuplin, lupron, prostap
levetiracetam: e keppra, keppra
levocetirizine: xyzal
levofloxacin: cravit, levaquin, tavanic
levonorgestrel: jaydess, kyleena, levonelle, liletta, mirena, plan b, plan b one-step, skyla
levothyroxine: eltroxin, euthyrox, levothyrox, levoxyl, tirosint, unithroid
lidocaine: lidoderm, versatis, xylocaine, ztlido
lidocaine;prilocaine: emla
linaclotide: constella, linzess
linagliptin: tradjenta, trajenta
linagliptin;metformin: jentadueto
linezolid: zyvox, zyvoxid
liraglutide: saxenda, victoza
lisdexamfetamine: elvanse, vyvanse
lisinopril: prinivil, zestril
lithium: camcolit, liskonum, lithobid, priadel, quilonum, teralithe
lofepramine: gamanil, lomont
loperamide: imodium, imodium a-d
lopinavir;ritonavir: aluvia, kaletra
loratadine: claritin, clarityn
loratadine;pseudoephedrine: claritin-d
lorazepam: ativan, tavor, temesta
losartan: cozaar
loxapine: loxapac
loxoprofen: loxonin
lurasidone: latuda
lutetium lu-177 vipivotide tetraxetan: pluvicto
magnesium sulfate;potassium sulfate;sodium sulfate: suprep
measles, mumps and rubella vaccine: m-m-r ii, priorix
mebeverine: colofac, duspatalin
medroxyprogesterone: depo-provera, provera
mefenamic acid: ponstan
meloxicam: mobic
memantine: ebixa, memary, namenda
meningococcal vaccine: bexsero, menactra, menveo, nimenrix, trumenba
mepolizumab: nucala
meptazinol: meptid
meropenem: meronem, meropen, merrem
mesalamine: apriso, asacol, lialda, mezavant, octasa, pentasa, salofalk
metamizole: nolotil, novalgin
metformin: diabex, fortamet, glifage, glucophage, glumetza, metgluco, stagid
metformin;pioglitazone: actoplus met, competact
metformin;rosiglitazone: avandamet
metformin;saxagliptin: kombiglyze, komboglyze
metformin;sitagliptin: janumet
metformin;vildagliptin: eucreas
methadone: dolophine, methadose, physeptone
methimazole: mercazole, tapazole
methotrexate: imeth, maxtrex, metoject, novatrex, otrexup, rasuvo, rheumatrex, trexall
methylphenidate: concerta, equasym, medikinet, ritalin, xaggitin
methylprednisolone: depo-medrol, depo-medrone, medrol, medrone, solu-medrol, solu-medrone
metoclopramide: maxolon, primperan, reglan
metoprolol: beloc, betaloc, lopressor, seloken, toprol
metronidazole: flagyl
midazolam: buccolam, dormicum, hypnovel, versed
minoxidil: regaine, rogaine
mirabegron: betmiga, myrbetriq
mirtazapine: remeron, zispin
mobocertinib: exkivity
molnupiravir: lagevrio
mometasone: asmanex, elocon, nasonex
montelukast: singulair
morphine: actiskenan, avinza, kadian, morphgesic, ms contin, mst continus, mxl, oramorph, sevredol, skenan, zomorph
moxifloxacin: avelox, izilox, vigamox
mycophenolate: cellcept, myfortic
nadroparin: fraxiparine
naloxegol: movantik, moventig
naloxone: narcan
naloxone;oxycodone: targin, targinact, targiniq
naltrexone: revia, vivitrol
naproxen: aleve, anaprox, naprosyn
natalizumab: tysabri
nebivolol: bystolic, nebilet, temerit
nefopam: acupan
nemolizumab: nemluvio
nicorandil: ikorel, sigmart
nicotine: nicoderm, nicoderm cq, nicorette, nicotinell, niquitin
nifedipine: adalat, adipine, coracten
nintedanib: ofev, vargatef
nirmatrelvir;ritonavir: paxlovid
nirsevimab: beyfortus
nitrazepam: mogadon
nitrofurantoin: macrobid, macrodantin
nitroglycerin: nitro-dur, nitroderm, nitrolingual, nitrostat
nivolumab: opdivo
norethindrone: micronor, noriday, ortho micronor
nortriptyline: allegron, pamelor
obinutuzumab: gazyva, gazyvaro
ocrelizumab: ocrevus
octreotide: sandostatin, sandostatin lar
ofatumumab: arzerra, kesimpta
ofloxacin: floxin, oflocet, tarivid
olanzapine: zypadhera, zyprexa, zyprexa relprevv
olmesartan: benicar, olmetec
olodaterol;tiotropium: spiolto, stiolto
omalizumab: xolair
omeprazole: losec, mopral, prilosec
onabotulinumtoxina: botox, botox cosmetic
ondansetron: zofran, zophren
oseltamivir: tamiflu
oxaliplatin: eloxatin, eloxatine, elplat
oxazepam: serax, seresta, sobril
oxcarbazepine: trileptal
oxybutynin: ditropan, oxytrol
oxycodone: abtard, longtec, lynlor, oxeltra, oxycontin, oxyneo, oxynorm, reltebon, roxicodone, shortec, xtampza
paclitaxel: abraxane, taxol
paliperidone: invega, invega sustenna, invega trinza, trevicta, xeplion
palivizumab: synagis
pancrelipase: creon, pancreaze, pertzye, viokace, zenpep
panitumumab: vectibix
pantoprazole: controloc, eupantol, inipomp, pantoloc, pantozol, protium, protonix, somac, tecta
paroxetine: deroxat, paxil, seroxat
pegfilgrastim: fulphila, neulasta, neulasta onpro, udenyca, ziextenzo
peginterferon alfa-2a: pegasys
peginterferon alfa-2b: pegintron
pembrolizumab: keytruda
pemetrexed: alimta
perindopril: coversyl
pertuzumab: perjeta
pexidartinib: turalio
phenprocoumon: marcoumar, marcumar
phenytoin: dilantin, epanutin
pioglitazone: actos
piperacillin;tazobactam: tazocilline, tazocin, zosyn
pirfenidone: esbriet
piroxicam: feldene
pitavastatin: livalo
pneumococcal vaccine: pneumovax, prevenar, prevnar, synflorix, vaxneuvance
polatuzumab vedotin: polivy
polyethylene glycol: miralax
pomalidomide: imnovid, pomalyst
potassium chloride: diffu-k, k-dur, klor-con, slow-k
pramipexole: mirapex, mirapexin, sifrol
prasugrel: effient, efient
pravastatin: elisor, lipostat, mevalotin, pravachol
prednisolone: deltacortril, pred forte, predonine, solupred
prednisone: cortancyl, deltasone
pregabalin: lyrica
prochlorperazine: compazine, stemetil
propofol: diprivan
propranolol: avlocardyl, inderal
quetiapine: seroquel, xeroquel
rabeprazole: pariet
ramipril: altace, triatec, tritace
ramucirumab: cyramza
ranibizumab: byooviz, cimerli, lucentis
ranitidine: azantac, zantac
rasagiline: azilect
ravulizumab: ultomiris
repaglinide: novonorm, prandin
ribavirin: copegus, rebetol, ribasphere
rifampin: rifadin, rifadine
rifaximin: xifaxan
rimegepant: nurtec, vydura
risedronate: actonel
risperidone: risperdal, risperdal consta
rituximab: mabthera, riabni, rituxan, rixathon, riximyo, ruxience, truxima
rivastigmine: exelon
rizatriptan: maxalt
rocuronium: esmeron, zemuron
romiplostim: nplate
romosozumab: evenity
ropinirole: requip
ropivacaine: naropin
rosuvastatin: crestor
rotavirus vaccine: rotarix, rotashield, rotateq
ruxolitinib: jakafi, jakavi, opzelura
sacituzumab govitecan: trodelvy
sacubitril;valsartan: entresto
sarilumab: kevzara
secukinumab: cosentyx
sennosides: senokot
sertraline: lustral, zoloft
sevelamer: renagel, renvela
sevoflurane: sevorane, ultane
sildenafil: revatio, viagra
simvastatin: zocor
sitagliptin: januvia, xelevia
sodium ferric gluconate complex: ferrlecit
sodium oxybate: lumryz, xyrem, xywav
sofosbuvir;velpatasvir: epclusa
solifenacin: vesicare
somatropin: genotropin, humatrope, norditropin, nutropin, omnitrope, saizen
sotalol: betapace, sotacor, sotalex
sotatercept: winrevair
spironolactone: aldactone
sulfamethoxazole;trimethoprim: bactrim, septra, septrin
sulfasalazine: azulfidine, salazopyrin, salazopyrine
sulpiride: dogmatil, dolmatil
sumatriptan: imigran, imitrex
suvorexant: belsomra
tacrolimus: adoport, advagraf, envarsus, prograf, protopic
tadalafil: adcirca, cialis
tamoxifen: nolvadex
tamsulosin: flomax, harnal, omnic
tapentadol: palexia
teicoplanin: targocid
telmisartan: micardis, pritor
temazepam: normison, restoril
temozolomide: temodal, temodar
tenofovir alafenamide: vemlidy
tenofovir disoproxil: viread
terbinafine: lamisil
terbutaline: bricanyl
teriparatide: forsteo, forteo
testosterone: androgel, nebido, sustanon, testim, testogel, xyosted
tezepelumab: tezspire
ticagrelor: brilinta, brilique
tinzaparin: innohep
tiotropium: braltus, spiriva
tipiracil;trifluridine: lonsurf
tirzepatide: mounjaro, zepbound
tisagenlecleucel: kymriah
tizanidine: sirdalud, zanaflex
tocilizumab: actemra, roactemra, tyenne
tolterodine: detrol, detrusitol
topiramate: epitomax, topamax, trokendi
torsemide: demadex, torem
tozinameran: comirnaty
tralokinumab: adbry, adtralza
tramadol: contramal, mabron, marol, maxitram, topalgic, tradorec, tramal, tramquel, tramulief, ultram, zamadol, zeridame, zydol
tranexamic acid: cyklokapron, exacyl, lysteda, transamin
trastuzumab: herceptin, herzuma, kanjinti, ogivri, ontruzant, trazimera
trastuzumab emtansine: kadcyla
trazodone: molipaxin
treprostinil: orenitram, remodulin, tyvaso, tyvaso dpi, yutrepia
triamcinolone: kenalog, nasacort
trimipramine: surmontil
triptorelin: decapeptyl, trelstar
trospium;xanomeline: cobenfy
umeclidinium: incruse
umeclidinium;vilanterol: anoro
ursodiol: actigall, delursan, ursofalk
ustekinumab: pyzchiva, stelara, steqeyma, wezlana, yesintek
valacyclovir: valtrex, zelitrex
valganciclovir: rovalcyte, valcyte
valproic acid: convulex, depakene, depakin, depakine, depakote, epilim, epilim chrono, episenta, epival, ergenyl, micropakine, orfiril
valsartan: diovan, tareg
varenicline: champix, chantix
varicella vaccine: varilrix, varivax
vedolizumab: entyvio
venetoclax: venclexta, venclyxto
venlafaxine: alventa, efexor, effexor, politid, sunveniz, venaxx, venlalic, vensir, viepax
verapamil: calan, isoptin, securon, verelan
vigabatrin: sabril, vigadrone
vildagliptin: galvus
vincristine: oncovin
voriconazole: vfend
vortioxetine: brintellix, trintellix
warfarin: coumadine, jantoven, marevan
zidovudine: azt, retrovir
zoledronic acid: aclasta, reclast, zometa
zolpidem: ambien, myslee, stilnoct, stilnox
zopiclone: imovane, zimovane
zoster vaccine: shingrix, zostavax
zuclopenthixol: clopixol
zuranolone: zurzuvae
