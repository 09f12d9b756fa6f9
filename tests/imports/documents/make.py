"""Writes the Word, Excel and .reqifz files of this folder with writers that share no code with Casewright.

    pip install python-docx openpyxl && python make.py
"""

import datetime
import zipfile

import docx
import openpyxl
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.styles import Font

W = nsdecls("w")


def word():
    document = docx.Document()
    numbering = document.part.numbering_part.element

    def define(number, *levels):
        body = "".join(
            f'<w:lvl w:ilvl="{at}"><w:start w:val="1"/><w:numFmt w:val="{kind}"/><w:lvlText w:val="{text}"/></w:lvl>'
            for at, (kind, text) in enumerate(levels)
        )
        numbering.insert(0, parse_xml(f'<w:abstractNum {W} w:abstractNumId="{number}">{body}</w:abstractNum>'))
        return numbering.add_num(number).numId

    def item(text, numbered, level=0, style=None):
        paragraph = document.add_paragraph(text, style)
        own = f'<w:numPr {W}><w:ilvl w:val="{level}"/><w:numId w:val="{numbered}"/></w:numPr>'
        paragraph._p.get_or_add_pPr().append(parse_xml(own))
        return paragraph

    def table(*rows):
        made = document.add_table(len(rows), len(rows[0]))
        for cells, texts in zip(made.rows, rows):
            for cell, text in zip(cells.cells, texts):
                cell.text = text
        return made

    outline = define(90, ("decimal", "%1"), ("decimal", "%1.%2"), ("lowerLetter", "(%3)"))
    ids = define(91, ("decimalZero", "SHIP-%1"))
    document.add_heading("Parcel service", 0)
    document.styles.add_style("toc 1", 1)
    document.add_paragraph("1\tParcels\t2", "toc 1")

    item("Parcels", outline, style="Heading 1")
    tracked = item("The weight is an integer from 1 to ", outline, 1)
    tracked._p.append(parse_xml(f'<w:del {W} w:id="1" w:author="A"><w:r><w:delText>20</w:delText></w:r></w:del>'))
    tracked._p.append(parse_xml(f'<w:ins {W} w:id="2" w:author="A"><w:r><w:t>30</w:t></w:r></w:ins>'))
    tracked.add_run(".")
    gone = item("", outline, 1)
    gone._p.pPr.append(parse_xml(f'<w:rPr {W}><w:del w:id="3" w:author="A"/></w:rPr>'))
    gone._p.append(parse_xml(f'<w:del {W} w:id="4" w:author="A"><w:r><w:delText>Old.</w:delText></w:r></w:del>'))
    item("The parcel is returned if any of the following holds:", outline, 1)
    item("the label is missing", outline, 2)
    item("the box is damaged", outline, 2)

    item("Fees", outline, style="Heading 1")
    struck = item("If the parcel is ", ids)
    struck.add_run("not ").font.strike = True
    struck.add_run("insured, a receipt is printed.")
    item("The zone is home or abroad.", ids)
    fees = table(("Zone", "Weight", "Fee"), ("home", "< 10", "4"), ("", ">= 10", "7"), ("abroad", "any", "15"))
    fees.cell(1, 0).merge(fees.cell(2, 0))

    document.add_heading("Tracking", 1)
    table(
        ("ID", "Requirement", "Priority"),
        ("TR-1", "When the parcel is scanned, a message is sent.", "High"),
        ("TR-2", "The system shall keep each scan.\nThe system shall show the last scan.", "Low"),
    )
    document.add_paragraph("")
    table(("ID", "TR-3"), ("Title", "Lost parcels"), ("Description", "If the parcel is lost, a refund is paid."))
    document.save("parcels.docx")


def excel():
    book = openpyxl.Workbook()
    book.active.title = "Cover"
    for row in (["Loan rules"], ["Version", 3], ["Owner", "Lending"]):
        book.active.append(row)

    sheet = book.create_sheet("Requirements")
    sheet["B1"] = "Loan rules, release 3"
    sheet.merge_cells("B1:F1")
    partly = CellRichText("The term is an integer from 6 to ", TextBlock(InlineFont(strike=True), "48"), "60.")
    rows = [
        ["No.", "Module", "Priority", "Requirement", "Changed"],
        [1, "Application", "High", "Age is an integer from 18 to 75.", datetime.date(2024, 2, 29)],
        [2, None, "High", partly, None],
        [],
        [3, "Decision", "Low", "The loan is refused if:\n- the age is over 70 and\n- the term is over 36", None],
        [4, None, "Low", "A fax is sent for each loan.", None],
    ]
    for at, row in enumerate(rows, 3):
        for column, value in enumerate(row, 2):
            sheet.cell(at, column, value)
        sheet.cell(at, 2).number_format = '"LN-"000'
    sheet.merge_cells("C4:C5")
    sheet.merge_cells("C7:C8")
    sheet["E8"].font = Font(strike=True)

    rates = book.create_sheet("Rates")
    for row in (["Secured", "From", "Fee", "Rate"], [True, datetime.date(2024, 2, 29), 0.1 + 0.2, 0.035], [False, 45000.75, 12, 0.07]):
        rates.append(row)
    rates["B3"].number_format = "dd/mm/yyyy hh:mm"
    for at in (2, 3):
        rates.cell(at, 3).number_format = "#,##0.00 [$€-407]"
        rates.cell(at, 4).number_format = "0%"
    book.create_sheet("Lookups").sheet_state = "hidden"
    book.save("loans.xlsx")


word()
excel()
with zipfile.ZipFile("doors.reqifz", "w", zipfile.ZIP_DEFLATED) as archive:
    archive.write("doors.reqif", "export/doors.reqif")
    archive.writestr("export/picture.png", b"")
