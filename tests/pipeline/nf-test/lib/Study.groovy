import groovy.json.JsonOutput

/** The simulated study, written once for all the tests, with smaller sheets cut from it by its truth. */
class Study {

    static final File FOLDER = simulate()
    static final List<String> TWO_TYPES = ['Astro', 'Exc-upper']

    /** Gives the study's folder, after adding sheets of two cell types, their tree, and two region sets. */
    static String folder() {
        def cells = truth('cells').findAll { it.assay == 'methylome' && it.type in TWO_TYPES }
        write('two_types.csv', ['cell,type,allc'] + cells.collect { "${it.cell},${it.type},methylomes/${it.cell}.allc.tsv.gz" })
        write('few_cells.csv', new File(FOLDER, 'two_types.csv').readLines().take(41))
        def leaves = TWO_TYPES.collect { type -> node(type, [], [[stem: type, replicate: '', cells: cells.findAll { it.type == type }*.cell]]) }
        write('nodes.json', [JsonOutput.toJson([node('node1', TWO_TYPES, [])] + leaves)])

        ['Exc-upper', 'Inh-MGE'].each { name -> write("${name}.bed", enhancers(name).collect { "${it.chrom}\t${it.start}\t${it.end}" }) }
        write('regions.csv', ['name,regions', 'Exc-upper,Exc-upper.bed', 'Inh-MGE,Inh-MGE.bed'])
        FOLDER.path
    }

    static List<Map> truth(String name) {
        table("${FOLDER}/truth/${name}.tsv")
    }

    static List<Map> enhancers(String programme) {
        truth('enhancers').findAll { it.programme == programme }
    }

    /** Gives the share of rows whose cluster's commonest planted type is their own. */
    static double purity(List<Map> rows) {
        def typeOf = truth('cells').collectEntries { [it.cell, it.type] }
        rows.groupBy { it.cluster }.values().sum { members -> members.countBy { typeOf[it.cell] }.values().max() } / rows.size()
    }

    /** Gives the share of regions that overlap one of the others. */
    static double overlap(List<Map> regions, List<Map> others) {
        regions.count { one ->
            others.any { it.chrom == one.chrom && it.start.toInteger() < one.end.toInteger() && one.start.toInteger() < it.end.toInteger() }
        } / regions.size()
    }

    /** Picks the one file of a channel whose path ends so. */
    static String find(List channel, String ending) {
        def found = channel.flatten().findAll { it.endsWith(ending) }.unique()
        assert found.size() == 1
        found[0]
    }

    static List<Map> table(String path) {
        def rows = new File(path).readLines()*.split('\t', -1)
        rows.tail().collect { row -> [rows[0], row].transpose().collectEntries() }
    }

    /** Gives an ALLC file's coverage of CG sites that do not follow a G. */
    static long coverage(String allc) {
        def sites = new java.util.zip.GZIPInputStream(new FileInputStream(allc)).readLines()*.split('\t')
        sites.findAll { it[3] ==~ /[^G]CG./ }.sum(0L) { it[5] as long }
    }

    /** Evaluates Python on the bins of a MuData file, which it knows as `data`. */
    static String bins(String path, String expression) {
        run('python3', '-c', "import mudata, sys; data = mudata.read_h5ad(sys.argv[1], 'bins'); print(${expression})", path)
    }

    private static Map node(String name, List daughters, List samples) {
        [name: name, stem: name, height: daughters.size(), support: null, daughters: daughters, samples: samples]
    }

    private static File simulate() {
        def folder = new File('.nf-test/study').absoluteFile
        if (!System.setProperty('cisweave.simulated', 'true')) { // each test file loads this class anew
            run('cisweave', 'simulate', '--out', folder.path)
        }
        folder
    }

    private static void write(String name, List lines) {
        new File(FOLDER, name).text = lines.join('\n') + '\n'
    }

    private static String run(String... command) {
        def process = new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT).start()
        def printed = process.text.trim()
        assert process.waitFor() == 0
        printed
    }
}
