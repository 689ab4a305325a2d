"""Workbooks that other programs write are read as they look, and those programs can read ours."""
import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

import openpyxl
import xlsxwriter

PROGRAM = os.environ["RULEPACK"]
GAME = ["--game", "shop.fbs", "--baseline", "shop.yaml"]
MANY = [f"material_number_{n}" for n in range(30)]
SCHEMA = f"""include "attributes.fbs";
enum Rarity: byte {{ common, rare }}
enum Material: byte {{ {", ".join(MANY)} }}
table Item {{
  id: string (key);
  /// What the shop asks for it.
  price: long = null (min: "0");
  odds: double = null;
  rarity: Rarity = null;
  material: Material = null;
  cursed: bool = null;
  upgrade: string (ref: "items");
  bonus_xp: [int];
  note: string;
}}
table Wave {{ foe: string; count: int; }}
table Shop {{ items: [Item] (mods: "extend"); waves: [Wave]; open: bool; }}
root_type Shop;"""
BASELINE = """items:
  axe: {price: 9007199254740991, odds: 0.30000000000000004, rarity: rare, cursed: true, note: "=1+1 😀 _x0041_"}
  "007": {price: 5, upgrade: axe, bonus_xp: [1, 200], material: material_number_3, note: "two\\nlines"}
waves: [{foe: rat, count: 2}, {foe: bat}]"""


def ask(*words):
    result = subprocess.run([PROGRAM, *words, *GAME, "--format", "json"], capture_output=True, check=False)
    return json.loads(result.stdout)


def codes_of(mod):
    return [each["code"] for each in ask("check", mod)["diagnostics"]]


def changes_of(mod):
    return {each["path"]: each["after"] for each in ask("diff", mod, "--strict")["changes"]}


def through_libreoffice(file, form="xlsx"):
    profile = f"-env:UserInstallation={Path('profile').resolve().as_uri()}"
    subprocess.run(["soffice", profile, "--headless", "--convert-to", form, "--outdir", "saved", file],
                   capture_output=True, check=True)
    return f"saved/{Path(file).stem}.{form.split(':')[0]}"


class Workbooks(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        folder = tempfile.TemporaryDirectory()
        cls.addClassCleanup(folder.cleanup)
        os.chdir(folder.name)
        Path("shop.fbs").write_text(SCHEMA, encoding="utf-8")
        Path("shop.yaml").write_text(BASELINE, encoding="utf-8")
        ask("build", "-o", "shop.rulepack")
        ask("dump", "shop.rulepack", "-o", "dump.xlsx")

    def test_a_dump_has_drop_downs_help_and_text_columns(self):
        book = openpyxl.load_workbook("dump.xlsx")
        sheet = book["items"]
        column = {cell.value: cell.column_letter for cell in sheet[1]}

        def hint(name, row, of=sheet):
            address = f"{column.get(name, name)}{row}"
            return next(each for each in of.data_validations.dataValidation if address in each.sqref)

        self.assertEqual(hint("rarity", 500).formula1, '"common,rare"')
        self.assertEqual(hint("cursed", 2).formula1, '"true,false"')
        self.assertEqual(hint("upgrade", 2).formula1, "'items'!$A$2:$A$3")
        self.assertEqual(hint("B", 2, book["(other fields)"]).formula1, '"true,false"')
        title, cells = hint("material", 2).formula1.split("!")
        self.assertEqual([cell.value for cell, in book[title.strip("'")][cells.replace("$", "")]], MANY)
        self.assertEqual(hint("price", 1).prompt, "What the shop asks for it. Takes a whole number of at least 0.")
        formats = {name: sheet.column_dimensions[column[name]].number_format for name in ("price", "note", "bonus_xp")}
        self.assertEqual(formats, {"price": "General", "note": "@", "bonus_xp": "@"})

    def test_a_dump_that_another_program_saves_changes_just_what_was_edited(self):
        self.assertEqual(changes_of(through_libreoffice("dump.xlsx")), {})
        book = openpyxl.load_workbook(through_libreoffice("dump.xlsx"))
        book["items"]["B2"] = 6
        # openpyxl takes this text for a formula, and does not escape what looks like an escape.
        book["items"]["I3"] = None
        book.save("edited.xlsx")
        for file in ("edited.xlsx", through_libreoffice("edited.xlsx")):
            self.assertEqual(changes_of(file), {"items.007.price": 6})
            moved = subprocess.run([PROGRAM, "check", file, "--game", "shop.fbs", "--baseline", "-"],
                                   input=b"open: true", capture_output=True, check=False)
            self.assertIn(b"[baseline-moved]", moved.stderr)

    def test_merged_cells_and_lines_of_each_writer(self):
        with xlsxwriter.Workbook("merged.xlsx") as book:
            sheet = book.add_worksheet("items")
            sheet.write_row(0, 0, ["id", "price"])
            sheet.merge_range("C1:E1", "bonus_xp", book.add_format())
            sheet.write_row(1, 0, ["a", None, 1, 2, 3])
            sheet.write_row(2, 0, ["b", None, "4\n5"])
            sheet.merge_range("B2:B3", 7, book.add_format())
        openpyxl.load_workbook("merged.xlsx").save("again.xlsx")
        for file in ("merged.xlsx", "again.xlsx", through_libreoffice("merged.xlsx")):
            self.assertEqual(changes_of(file), {"items.a": {"bonus_xp": [1, 2, 3], "price": 7},
                                                "items.b": {"bonus_xp": [4, 5], "price": 7}})

    def test_a_formula_counts_only_once_it_is_calculated(self):
        with xlsxwriter.Workbook("zero.xlsx") as book:
            book.add_worksheet("items").write_row(0, 0, ["id", "price"])
            book.worksheets()[0].write_row(1, 0, ["axe", "=40*2"])
        openpyxl.load_workbook("zero.xlsx").save("empty.xlsx")
        self.assertEqual(codes_of("zero.xlsx"), ["bad-sheet"])
        self.assertEqual(codes_of("empty.xlsx"), ["bad-sheet"])
        self.assertEqual(changes_of(through_libreoffice("empty.xlsx")), {"items.axe.price": 80})

    def test_errors_and_percentages_are_named_in_either_format(self):
        for value, number_format, in_workbook, in_csv in (("=NA()", "General", "bad-sheet", "bad-sheet"),
                                                          ("=SQRT(-1)", "General", "bad-sheet", "bad-sheet"),
                                                          (0.1, "0.0%", "doubtful-value", "bad-relative")):
            book = openpyxl.Workbook()
            book.active.append(["id", "odds"])
            book.active.append(["axe", value])
            book.active["B2"].number_format = number_format
            book.save("items.xlsx")
            self.assertEqual(codes_of(through_libreoffice("items.xlsx")), [in_workbook])
            as_shown = "csv:Text - txt - csv (StarCalc):44,34,76,1,,0,false,true,true"
            self.assertEqual(codes_of(through_libreoffice("items.xlsx", as_shown)), [in_csv])


if __name__ == "__main__":
    unittest.main()
