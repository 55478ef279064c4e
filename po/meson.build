# Beside the plug-in, where GIMP looks for them, so that its folder can be moved.
import('i18n').gettext('tessera', install_dir: plugindir / 'tessera' / 'locale')
