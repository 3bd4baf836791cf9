include { readJson } from './common'

// The versions that the tasks will run, and under `tools` what stands for each tool's code in its tasks' keys: its
// image, or a digest of its installed sources.
def findSoftware(registry) {
    if (!workflow.containerEngine) {
        return installedSoftware()
    }
    if (registry == 'localhost' && (workflow.profile.contains('batch') || !(workflow.containerEngine in ['docker', 'podman']))) {
        error('This profile pulls its images from a registry. Push them with `make images REGISTRY=... PUSH=1`, and set `registry`.')
    }
    readJson(file("${projectDir}/conf/images.json"))
}

def installedSoftware() {
    def python = ['env', 'python3', '-P', '-m', 'cisweave.study.software'].execute()
    def described = python.text
    if (python.waitFor() != 0) {
        error("cisweave is not installed for the python3 on PATH. Use `cisweave run`, activate its environment, or add a profile such as -profile docker.\n${python.errorStream.text}")
    }
    new groovy.json.JsonSlurperClassic().parseText(described)
}

def describeVersions(software) {
    def run = [nextflow: workflow.nextflow.version.toString(), commit: workflow.commitId, profile: workflow.profile]
    groovy.json.JsonOutput.prettyPrint(groovy.json.JsonOutput.toJson(run + software)) + '\n'
}
