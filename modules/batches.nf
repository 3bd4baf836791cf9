// Shares a sheet's rows out into batches. A resumed run keeps the batches that it had, wherever rows were added or
// moved, so only new cells make new tasks. Like Nextflow's own cache, the record belongs to the session.
def stableBatches(name, rows, size) {
    def record = workflow.workDir.resolve("batches/${workflow.sessionId}/${name}.${size}.tsv")
    def waiting = rows.collectEntries { row -> [row.stem, row] }
    def kept = (record.exists() ? record.readLines() : [])
        .collect { line -> line.tokenize('\t') }
        .findResults { stems -> stems && waiting.keySet().containsAll(stems) ? stems.collect { stem -> waiting.remove(stem) } : null }
    def batches = kept + waiting.values().toList().collate(size)
    if (batches) {
        record.parent.mkdirs()
        record.text = batches.collect { batch -> batch.collect { row -> row.stem }.join('\t') + '\n' }.join('')
    }
    batches
}
