import pandas as pd
import pytest

from cisweave.core.errors import InputError
from cisweave.io.tables import gather_tables, read_sheet, write_table


@pytest.mark.parametrize(
    "text",
    [
        "cell,type\n01,NA\n",
        "\ufeffCell;Type\r\n01;NA\r\n;\r\n",
        '"cell"\t"type"\t\n"01"\t"NA"\t\n',
        "\n cell , type\n\n01 , NA",
    ],
)
def test_a_sheet_is_text_however_it_was_saved(write, text):
    assert read_sheet(write("cells.csv", text), ["cell"]).to_dict("records") == [{"cell": "01", "type": "NA"}]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("name,allc\na,b\n", "line 1: the header .* lacks 'cell'"),
        ("cell,allc\na,b\n\na,c\n", "line 4: the cell 'a' is on line 2 too"),
        ("cell,allc\na,\n", "line 2: the column 'allc' is empty"),
        ("cell,allc\na,b,c\n", "line 2: 'a,b,c' has 3 fields"),
        ('cell,allc\na,"b\nc",d\n', "line 2: .* ends within quotes"),
    ],
)
def test_names_a_bad_row(write, text, message):
    with pytest.raises(InputError, match=message):
        read_sheet(write("cells.csv", text), ["cell", "allc"], key="cell")


def test_gathering_sorts_by_number_and_keeps_text(tmp_path):
    write_table(pd.DataFrame({"name": ["NA", 'a "b"'], "pvalue": [None, 0.5]}), tmp_path / "a.tsv")
    write_table(pd.DataFrame({"name": ["007"], "pvalue": [1e-9]}), tmp_path / "b.tsv")
    assert list(gather_tables(list(tmp_path.iterdir()), by="pvalue")["name"]) == ["007", 'a "b"', "NA"]
