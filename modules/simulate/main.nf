include { readJson } from '../common'
include { SIMULATE } from './simulate'

// Stands in for a parameter file: lays the simulated study's parameters over the given ones.
workflow SIMULATED_STUDY {
    take:
    parameters
    software

    main:
    SIMULATE(software.tools.simulate)

    emit:
    given = SIMULATE.out.parameter_file.map { path ->
        [parameters + readJson(path).collectEntries { name, values -> [name, parameters[name] + values] }, path.toUriString()]
    }
    results = SIMULATE.out.results
}
