include { describeVersions } from './software'

// Gives the handler that ends a run. It moves the results into place, each in one step, so that a killed run leaves no
// half-written file there. Object storage shows only whole files, and is published to directly.
def finishResults(address, results, inputs, software) {
    def run = workflow
    def versions = describeVersions(software)
    def outdir = file(run.stubRun ? "${address}/stub" : address, glob: false).normalize()
    def waiting = outdir.scheme == 'file' ? outdir.resolve('pipeline_info/in_progress') : null
    def made = [:].asSynchronized()
    def spared = [].asSynchronized()
    results.flatten().subscribe { path -> made[publishedName(path)] = path.size().toString() }
    inputs.subscribe { path -> spared.add(path.normalize()) }
    if (!run.preview) {
        waiting?.deleteDir()
    }

    return { ->
        def published = made.findAll { name, size -> waiting == null || hasSize(waiting.resolve(name), size) }
        if (published) {
            def ledger = outdir.resolve('pipeline_info/published.tsv')
            def listed = ledger.exists() ? ledger.readLines().collectEntries { line -> line.tokenize('\t') } : [:]
            def stale = run.success ? listed.findAll { name, _size -> !made.containsKey(name) } : [:]
            def cleared = stale.findAll { name, size -> clear(outdir.resolve(name).normalize(), size, outdir, spared) }
            ledger.text = (listed - cleared + published).sort().collect { name, size -> "${name}\t${size}\n" }.join('')
            ledger.resolveSibling('versions.json').text = versions
            if (waiting != null) {
                published.each { name, _size -> move(waiting.resolve(name), outdir.resolve(name)) }
                waiting.deleteDir()
            }
        }
    }
}

def publishedName(path) {
    path.toString().replaceFirst('^.*/[0-9a-f]{2}/[0-9a-f]{30}/results/', '')
}

def move(path, target) {
    target.parent.mkdirs()
    java.nio.file.Files.move(path, target, java.nio.file.StandardCopyOption.ATOMIC_MOVE)
}

// Deletes what an earlier run published and this one did not, so that no result of a removed trait or cell type passes
// for current. It spares the study's own inputs, and any file whose size has changed since.
def clear(path, size, outdir, spared) {
    if (path.startsWith(outdir) && !(path in spared) && hasSize(path, size)) {
        path.delete()
        removeIfEmpty(path.parent, outdir)
    }
    !path.exists()
}

def hasSize(path, size) {
    path.exists() && path.size().toString() == size
}

def removeIfEmpty(folder, outdir) {
    if (folder != outdir && folder.exists() && !folder.list()) {
        folder.delete()
        removeIfEmpty(folder.parent, outdir)
    }
}
