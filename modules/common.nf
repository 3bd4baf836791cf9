// What a command's task is keyed on besides its files: its own options, and its tool's code.
def settings(study, command) {
    study.map { s -> settingsIn(s, command) }
}

def settingsIn(manifest, command) {
    [quote(manifest.options[command] ?: '{}'), manifest.software.tools[command.tokenize()[0]]]
}

// One parameter of the study, as a path input: empty where it is not set.
def studyFile(study, section, name) {
    study.map { s -> stage(s.parameters[section][name]) }
}

// Addresses are never patterns, whatever characters they hold.
def stage(address) {
    if (address instanceof List) {
        return address.collect { each -> stage(each) }
    }
    address ? file(address, glob: false) : []
}

// A channel's files as one list, in an order that does not depend on which task ended first.
def sorted(files) {
    files.flatten().toSortedList { a, b -> a.name <=> b.name }
}

// Users' text, as one word of a shell command. Line breaks are spelt out, since Nextflow strips a script's indent.
def quote(text) {
    "'" + text.toString().replace("'", "'\\''").replace('\n', "'\$'\\n''") + "'"
}

// A flag for a staged file that may be absent.
def flag(name, staged) {
    staged ? "${name} ${quote(staged)}" : ''
}

// The same flag for each of several staged files.
def flags(name, staged) {
    (staged instanceof Collection ? staged : [staged]).collect { each -> flag(name, each) }.join(' ')
}

// Where a stage's results for one matrix go. Those of ATAC are the stage's own.
def folderOf(name, assay) {
    assay == 'atac' ? "results/${name}" : "results/${name}/${assay}"
}

// A study's ATAC cell types get peaks if it asks, or has none of its own.
def callsPeaks(parameters) {
    parameters.atac.samples && (!parameters.atac.regions || parameters.groups.call_peaks)
}

def drawsTracks(study) {
    study.software.libraries.pybigtools || workflow.stubRun
}

def callsNomePeaks(parameters) {
    parameters.methylomes.cells && parameters.methylomes.nome && parameters.groups.nome_peaks
}

// Nextflow hashes a list of files without regard to its order, so a batch also gives each name with its file's address.
def batchOf(cells) {
    [cells.collect { cell -> [cell.name, cell.file.toUriString(), cell.nome] }, cells.collect { cell -> cell.file }]
}

def readJson(path) {
    new groovy.json.JsonSlurperClassic().parseText(path.getText('UTF-8'))
}

// Ends a check's command. Bad input (status 65) is left in problems.txt, for the workflow to show without a task's report.
def noteProblems() {
    '2> problems.txt || { status=$?; cat problems.txt >&2; test $status = 65 || exit $status; }'
}
