include { callsNomePeaks ; callsPeaks ; drawsTracks ; readJson ; settings ; stage } from '../common'
include { CHECK_PARAMETERS } from './check_parameters'
include { READ_SHEETS } from './read_sheets'
include { MEASURE_GENOME } from './measure_genome'
include { FIRST_LOOK } from './first_look'
include { CHECK_REGIONS } from './check_regions'

// Takes the parameters with their file's address. Emits the study's manifest, as a map, once every check has passed.
// All heavy work waits for it.
workflow STUDY {
    take:
    given
    software

    main:
    CHECK_PARAMETERS(
        given.map { parameters, address -> [groovy.json.JsonOutput.toJson(parameters), address, stage(address)] },
        launchDir.toUriString(),
        software.tools.study,
    )
    checked = CHECK_PARAMETERS.out.map { problems, manifest -> equipped(passed(problems, manifest), software) }

    READ_SHEETS(checked.map { s -> [s.path, stage(s.sheets.sort().values().toList())] })
    listed = READ_SHEETS.out.checked.map { problems, manifest -> passed(problems, manifest) + [software: software] }

    genome = listed.map { s -> s.parameters.genome }
    MEASURE_GENOME(genome.filter { g -> g.fasta && !g.chrom_sizes }.map { g -> stage(g.fasta) }, settings(listed, 'study sizes'))
    sizes = genome.map { g -> stage(g.chrom_sizes) }.flatten().mix(MEASURE_GENOME.out).toList()

    FIRST_LOOK(listed.map { s -> [s.path, stage(s.look.collect { each -> each.address })] }, sizes)
    study = FIRST_LOOK.out.combine(listed).map { problems, s -> stopAt(problems.text) ?: s }.collect().map { all -> all[0] }

    own = study.flatMap { s -> s.rows.region_sets }.map { row -> [row.name, row.stem, stage(row.address)] }
    CHECK_REGIONS(own, sizes, settings(study, 'study regions'))

    emit:
    study
    sizes
    region_sets = CHECK_REGIONS.out
    inputs = checked.mix(listed).flatMap { s -> s.files }.map { each -> stage(each.address) }
    results = CHECK_REGIONS.out.mix(READ_SHEETS.out.results)
}

// Nextflow shows where the parameter file is only in its command line, where it quotes or escapes odd names.
def parameterFile(commandLine) {
    def found = commandLine =~ /\s-params-file\s+(?:'([^']*)'|((?:\\.|\S)+))/
    def name = found ? found[0][1] ?: found[0][2].replaceAll(/\\(.)/, '$1') : System.getenv('NXF_PARAMS_FILE')
    name ? stage(name).toUriString() : ''
}

// Reads a manifest, unless its task found problems or a file that it lists cannot be staged.
def passed(problems, manifest) {
    stopAt(problems.text)
    def study = readJson(manifest) + [path: manifest]
    // Object storage takes tens of milliseconds over each file, and a study may have a hundred thousand.
    def threads = java.util.concurrent.Executors.newFixedThreadPool(32)
    def answers = study.files.collect { each -> threads.submit({ -> fault(each) } as java.util.concurrent.Callable) }
    threads.shutdown()
    def lines = answers.findResults { answer -> answer.get() }
    stopAt((lines.take(20) + (lines.size() > 20 ? ["error: and ${lines.size() - 20} more."] : [])).join('\n'))
    study
}

def equipped(study, software) {
    def p = study.parameters
    [
        [callsPeaks(p), 'calls peaks', 'MACS3', 'peaks'],
        [callsNomePeaks(p), 'calls open chromatin (groups.nome_peaks)', 'MACS3', 'peaks'],
        [p.cells.integration == 'scanorama', 'sets cells.integration', 'Scanorama', 'scanorama'],
    ].each { is_needed, reason, library, extra ->
        if (is_needed && !software.libraries[library.toLowerCase()] && !workflow.stubRun) {
            stopAt("error: this study ${reason}, which needs ${library}. Install it with pip install 'cisweave[${extra}]', or add a profile such as -profile docker.")
        }
    }
    if ((p.atac.samples || p.methylomes.cells) && !drawsTracks([software: software])) {
        log.warn('This run draws no bigWig tracks, which need pybigtools. Install the extra `tracks`, as the README shows, or add a profile such as -profile docker.')
    }
    study
}

// Nextflow leaves some characters unescaped when it stages a file, so the shell could pick another file in its place.
// A cloud task evaluates the name twice, and so could run a command in it.
def fault(input) {
    def unsafe = '$*?[]{}' + (workflow.workDir.scheme == 'file' ? '' : '`"\\')
    if (input.address.any { letter -> "${unsafe}\t\n".contains(letter) }) {
        return "error: ${input.source}: the path ${input.address} holds one of ${unsafe.toList().join(' ')}. Name each file in full, and rename any that is so called."
    }
    def path = stage(input.address)
    (input.store ? path.exists() : path.isFile() || (input.otherwise && stage(input.otherwise).isFile())) ? null : "error: ${input.source}: there is no file ${input.address}. Check the path."
}

def stopAt(problems) {
    if (problems.contains('error: ')) {
        error("The study cannot run.\n${problems.trim()}")
    }
}
