/** The line that starts an entry of the log. It names the class of the locked object, and its stack follows. */
export const ENTRY = /Synchronizing on object (?:0x)?[\da-f]+ of klass (\S+)/i;
