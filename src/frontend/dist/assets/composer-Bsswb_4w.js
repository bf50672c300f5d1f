import{I as e,Sn as t,Wn as n,bt as r,rt as i,s}from"./index-CdFA6lPW.js";function o(o){let c=t(),l=new r(o.serverId,o.chatId);async function u(e,t){let r=l.text.value.trimEnd();l.text.value=r?`${r}${t}${e}`:e,o.chatId===`new`?await c.push(i(o.serverId,o.workspace)):a()?.closest(`[inert]`)&&await c.replace({query:{}}),await n(),a()?.focus()}return{mention:t=>u(`${s(e(o.workspace,t))} `,` `),quote(e){let t=(e.match(/`+/g)??[]).reduce((e,t)=>Math.max(e,t.length),2),n="`".repeat(t+1);return u(`${n}
${e.trimEnd()}
${n}
`,`

`)}}}var a=()=>document.querySelector(`textarea[aria-label=Message]`);export{o as t};