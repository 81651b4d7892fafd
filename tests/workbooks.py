import io

from openpyxl import load_workbook


def read_back(content):
    """Each sheet's rows of values, by its title."""
    return {sheet.title: [list(row) for row in sheet.values] for sheet in load_workbook(io.BytesIO(content))}
