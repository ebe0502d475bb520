"""Small FAERS quarters for tests, under FDA's own headers."""

import io
import zipfile

CURRENT = {
    "DEMO": "primaryid$caseid$caseversion$i_f_code$event_dt$mfr_dt$init_fda_dt$fda_dt$rept_cod$"
    "auth_num$mfr_num$mfr_sndr$lit_ref$age$age_cod$age_grp$sex$e_sub$wt$wt_cod$rept_dt$to_mfr$"
    "occp_cod$reporter_country$occr_country",
    "DRUG": "primaryid$caseid$drug_seq$role_cod$drugname$prod_ai$val_vbm$route$dechal$rechal",
    "REAC": "primaryid$caseid$pt$drug_rec_act",
    "OUTC": "primaryid$caseid$outc_cod",
    "RPSR": "primaryid$caseid$rpsr_cod",
    "THER": "primaryid$caseid$dsg_drug_seq$start_dt$end_dt$dur$dur_cod",
    "INDI": "primaryid$caseid$indi_drug_seq$indi_pt",
}
LEGACY = {
    "DEMO": "ISR$CASE$I_F_COD$FOLL_SEQ$IMAGE$EVENT_DT$MFR_DT$FDA_DT$REPT_COD$MFR_NUM$MFR_SNDR$AGE$"
    "AGE_COD$GNDR_COD$E_SUB$WT$WT_COD$REPT_DT$OCCP_COD$DEATH_DT$TO_MFR$CONFID$REPORTER_COUNTRY",
    "DRUG": "ISR$DRUG_SEQ$ROLE_COD$DRUGNAME$VAL_VBM$ROUTE$DOSE_VBM$DECHAL$RECHAL$LOT_NUM",
    "REAC": "ISR$PT",
    "OUTC": "ISR$OUTC_COD",
    "RPSR": "ISR$RPSR_COD",
    "THER": "ISR$DRUG_SEQ$START_DT$END_DT$DUR$DUR_COD",
    "INDI": "ISR$DRUG_SEQ$INDI_PT",
}
OLD_NAMES = {
    "isr": "primaryid",
    "case": "caseid",
    "gndr_cod": "sex",
    "outc_code": "outc_cod",
}


class Quarter:
    def __init__(self, name, headers=CURRENT):
        self.name, self.headers = name, headers
        self.lines = {table: [header] for table, header in headers.items()}

    def add(self, primaryid, caseid, drugs=("PS:X:X",), events=("Rash",), outcomes=(), **demo):
        """Add a report version. A drug is `role:drugname:prod_ai`."""
        ids = {"primaryid": primaryid, "caseid": caseid}
        self._row("DEMO", **ids, **{"fda_dt": f"20{self.name[:2]}0115", **demo})
        for number, drug in enumerate(drugs, start=1):
            role, name, ingredient = drug.split(":")
            self._row(
                "DRUG", **ids, drug_seq=number, role_cod=role, drugname=name, prod_ai=ingredient
            )
        for event in events:
            self._row("REAC", **ids, pt=event)
        for outcome in outcomes:
            self._row("OUTC", **ids, outc_cod=outcome)
        return self

    def _row(self, table, **values):
        header = self.headers[table]
        names = [name.strip("\ufeff ").lower() for name in header.split("$")]
        cells = [str(values.get(OLD_NAMES.get(name, name), "")) for name in names]
        self.lines[table].append("$".join(cells) + ("$" if header.startswith("ISR") else ""))

    def files(self, pattern="ASCII/{table}{name}.txt", encoding="utf-8"):
        return {
            pattern.format(table=table, name=self.name): "\r\n".join([*lines, ""]).encode(encoding)
            for table, lines in self.lines.items()
        }


def zipped(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()
