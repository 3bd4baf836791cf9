import pytest

from cisweave.study.model import KINDS, LEVELS, SECTIONS, Study
from cisweave.study.tasks import task_options

# These are only checked, or Nextflow itself acts on them.
NO_OPTIONS = {"outdir", "study_dir", "help", "registry", "queue", "max_cpus", "max_memory_gb", "max_hours"}
NO_OPTIONS |= {"methylomes.batch_size", "topics.counts"}
NO_OPTIONS |= {"atac.bin_topics", "topics.replicates", "groups.call_peaks", "groups.nome_peaks", "methylomes.vmrs"}


def changed(study):
    before, after = task_options(Study()), task_options(study)
    return {name for name in before if before[name] != after[name]}


def test_an_option_reaches_only_the_commands_that_take_it():
    assert changed(Study(topics={"resolution": 2})) == {"topics cluster", "topics cluster methylomes"}
    assert changed(Study(topics={"counts": [7]})) == set()


def test_the_atac_cells_columns_are_not_asked_of_the_methylomes():
    options = task_options(Study(atac={"samples": "a.csv"}, topics={"batch": "sample"}))
    assert ['"sample"' in options[name] for name in ("topics cluster", "topics cluster methylomes")] == [True, False]


@pytest.mark.filterwarnings("ignore:Pydantic serializer")  # -1 is not of every option's type
def test_every_option_is_in_some_tasks_key():
    unkeyed = set()
    for section, model in LEVELS.items():
        for name, field in model.model_fields.items():
            if set(KINDS).isdisjoint(field.metadata) and (section or name not in SECTIONS):
                edited = model().model_copy(update={name: [-1] if isinstance(field.default, list) else -1})
                study = Study().model_copy(update={section: edited}) if section else edited
                if not changed(study):
                    unkeyed.add(f"{section}.{name}".lstrip("."))
    assert unkeyed == NO_OPTIONS
