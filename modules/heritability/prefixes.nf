include { quote ; stage } from '../common'

// The user's files of some kinds, after the flags that name their prefixes as they are staged: each kind in its folder.
def given(study, kinds, with_extras) {
    def words = kinds.collectMany { kind -> study.references[kind].collect { each -> "--${kind} ${quote(kind + '/' + each.name)}".toString() } }
    def files = kinds.collect { kind ->
        study.references[kind].collectMany { each -> stage(each.files) + stage(with_extras ? each.extras : []).findAll { extra -> extra.exists() } }
    }
    [words.unique().join(' ')] + files
}

// The flags for what the pipeline has computed, which is staged in own/.
def computed(files) {
    [['--baseline', 'baseline.', '.l2.'], ['--annotations', 'region_sets.', '.l2.'], ['--weights', 'panel.', '.l2.'], ['--frequencies', 'panel.', '.frq']]
        .findAll { _flag, prefix, suffix -> files.any { each -> each.name.startsWith("own/${prefix}") && each.name.contains(suffix) } }
        .collect { flag, prefix, _suffix -> "${flag} own/${prefix}" }
        .join(' ')
}
