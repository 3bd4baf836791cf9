// Gives the handler that ends a run. After a success it clears what earlier runs published and this one did not, so
// that no result of a removed trait or cell type passes for current. It spares the study's own inputs, and any file
// whose size has changed since.
def clearStaleResults(outdir, results, inputs) {
    def run = workflow
    def published = [:].asSynchronized()
    def spared = [].asSynchronized()
    results.flatten().subscribe { path -> published[publishedName(path)] = path.size().toString() }
    inputs.subscribe { path -> spared.add(path.normalize()) }

    return { ->
        def ledger = outdir.resolve('pipeline_info/published.tsv')
        def earlier = ledger.exists() ? ledger.readLines().collectEntries { line -> line.tokenize('\t') } : [:]
        def stale = earlier.findAll { name, _size -> !published.containsKey(name) }
        def cleared = stale.findAll { name, size ->
            def path = outdir.resolve(name).normalize()
            run.success && path.startsWith(outdir.normalize()) && !(path in spared) && clear(path, size, outdir)
        }
        if (published || earlier) {
            ledger.parent.mkdirs()
            ledger.text = (stale - cleared + published).sort().collect { name, size -> "${name}\t${size}\n" }.join('')
        }
    }
}

def publishedName(path) {
    path.toString().replaceFirst('^.*/[0-9a-f]{2}/[0-9a-f]{30}/results/', '')
}

def clear(path, size, outdir) {
    if (path.exists() && path.size().toString() == size) {
        path.delete()
        removeIfEmpty(path.parent, outdir)
    }
    !path.exists()
}

def removeIfEmpty(folder, outdir) {
    if (folder != outdir.normalize() && folder.exists() && !folder.list()) {
        folder.delete()
        removeIfEmpty(folder.parent, outdir)
    }
}
