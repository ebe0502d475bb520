"""Small files that the tests of landing share."""

import io

import xlsxwriter

H = "report_id,drug,event"
GOOD = f"{H}\n1,a,b\n"
SETTINGS = "definitions/files.yml"
EHR = {
    "ehr/patients.csv": "patient_id\n1\n",
    "ehr/prescriptions.csv": "patient_id,date,drug\n1,2020-01-01,warfarin\n",
    "ehr/events.csv": "patient_id,date,code,code_system\n1,2020-01-20,K92.2,icd10\n",
}
EVENTS = "patient_id,date,code,code_system,visit_id\n"
SUPPLY = "patient_id,date,drug,days_supply\n1,2020-01-01,a,"
JAPANESE = f"{H}\n1,ワルファリンカリウム,脳出血\n"
STRAY = 'note_id\ttext\n1\t"Dizzy.\n2\tMelena.\n3\t5 ft 4"\n'


def workbook(rows, finish=lambda sheet: None):
    buffer = io.BytesIO()
    with xlsxwriter.Workbook(buffer) as book:
        sheet = book.add_worksheet()
        for number, row in enumerate(rows):
            sheet.write_row(number, 0, row)
        finish(sheet)
    return buffer.getvalue()
