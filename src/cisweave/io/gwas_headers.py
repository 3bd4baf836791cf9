"""Finds out which column of a GWAS is which."""

import re
from collections.abc import Mapping, Sequence

from cisweave.core.errors import InputError, examples

# Headers are compared in capitals, without punctuation. Those before a `>` are preferred to those after it.
FIELDS = {
    "snp": "RS RSID RSIDS RSNUMBER RSNUMBERS > SNP > SNPID MARKERNAME MARKERID MARKER ID > VARIANTID VARIANT",
    "chrom": "CHR CHROM CHROMOSOME CHRNAME HG19CHRC",
    "position": "BP POS POSITION BASEPAIRLOCATION BPOS PS > GENPOS",  # BOLT's GENPOS, beside its BP, is in cM
    "a1": "EFFECTALLELE EA TESTEDALLELE CODEDALLELE INCALLELE > A1 ALLELE1 > ALT ALTERNATEALLELE > REFERENCEALLELE",
    "a2": "OTHERALLELE NONEFFECTALLELE NEA OA NONCODEDALLELE DECALLELE > A2 ALLELE2 ALLELE0 A0 > REF REFERENCEALLELE",
    "alt": "ALT",  # PLINK 2's other allele, where REF is the one tested
    "p": "PBOLTLMM > PBOLTLMMINF > P PVALUE PVAL > GCPVALUE PWALD PLINREG FREQUENTISTADDPVALUE",
    "log10_p": "LOG10P LOGP LP MLOGP MLOG10P NEGLOG10P NEGLOG10PVAL NEGLOG10PVALUE",
    "z": "Z ZSCORE ZSTAT EZ > GCZSCORE STAT",  # SAIGE's Tstat is a score, and no Z
    "beta": "B BETA EFFECT EFFECTS EFFECTSIZE ES LOGODDS LOGOR",
    "odds_ratio": "OR ODDSRATIO HAZARDRATIO",
    "se": "SE STDERR STANDARDERROR SEBETA LOGORSE STDERRLOGOR",
    "n": "N WEIGHT NMISS OBSCT SS SAMPLESIZE TOTALSAMPLESIZE NTOTAL TOTALN NSAMPLES NCOMPLETESAMPLES > NEFF",
    "cases": "NCASE NCASES NCAS NCA CASESN CASEN NUMCASES",
    "controls": "NCONTROL NCONTROLS NCON NCO NCTRL CONTROLSN CONTROLN NUMCONTROLS",
    "info": "INFO INFOSCORE IMPINFO IMPUTATIONINFO SI MACHR2 > RSQ R2HAT",
    "frequency": r"EAF EFFECTALLELEFREQ EFFECTALLELEFREQUENCY A1FREQ FREQ1 AF1 AFALLELE2 AFALT FRQU\d* FU FCON"
    " > FRQ FREQ AF > MAF MINORAF",
    "test": "TEST",
}
_MISLEADING = {"n_miss"}  # GEMMA's count of missing people; PLINK's NMISS counts the others
_BY_HAND = "in the trait sheet's column `columns`, or with --columns"


def parse_choices(text: str) -> dict[str, str]:
    """Read `p=P_LINREG; info=` as the header of each field. An empty one turns its field off."""
    choices = {}
    for part in filter(str.strip, re.split("[;,]", text)):
        field, equals, name = map(str.strip, part.partition("="))
        if not equals or field.lower() not in FIELDS:
            remedy = f"Write as in `p=P_LINREG; n=Total`, with the fields {', '.join(FIELDS)}"
            raise InputError(f"the choice of column {part.strip()!r} names no field", remedy)
        choices[field.lower()] = name
    return choices


def recognise(header: Sequence[str], choices: Mapping[str, str]) -> dict[str, str]:
    """Give the header of each field that a GWAS has. `choices` stand as they are."""
    columns = {field: name for field, name in choices.items() if name}
    for field, name in columns.items():
        if header.count(name) != 1 or list(columns.values()).count(name) > 1:
            problem = f"{field} is to be {name!r}, which is not one filled column of its own ({examples(header, 30)})"
            raise InputError(problem, "Spell it as the file does")
    for field in FIELDS:
        free = [name for name in header if name not in {*columns.values(), *_MISLEADING}]
        if field not in choices and (found := _best(field, free)):
            columns[field] = found
    if {"a1", "a2"} <= columns.keys() - choices.keys() and "AFALLELE2" in map(_key, header):
        columns["a1"], columns["a2"] = columns["a2"], columns["a1"]  # SAIGE's effect is that of Allele2
    if "log10_p" in columns:
        columns.pop("log10_p" if "p" in columns and "log10_p" not in choices else "p", None)
    _require_enough(columns, header)
    return columns


def _best(field: str, names: Sequence[str]) -> str | None:
    for tier in FIELDS[field].split(">"):
        found = [name for name in names if re.fullmatch("|".join(tier.split()), _key(name))]
        if len(found) > 1:
            problem = f"the header is ambiguous: {examples(found)} could each be the {field} column"
            raise InputError(problem, f"Choose one, as `{field}={found[0]}`, {_BY_HAND}")
        if found:
            return found[0]
    return None


def _key(name: str) -> str:
    return re.sub(r"[\W_]", "", name).upper()


def _require_enough(columns: Mapping[str, str], header: Sequence[str]) -> None:
    needs = {
        "SNP id, nor chromosome and position": "snp, chrom position",
        "p-value, Z, nor effect with its error": "p, log10_p, z, beta se, odds_ratio se",
    }
    for what, ways in needs.items():
        if not any(set(way.split()) <= columns.keys() for way in ways.split(",")):
            remedy = f"If it is of summary statistics, name its columns, as in `snp=Name; p=Pr`, {_BY_HAND}"
            raise InputError(f"the header ({examples(header, 30)}) gives no {what}", remedy)
